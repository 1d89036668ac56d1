// One point's neighbourhood on its way through the network.
import { html, nothing } from "lit-html";
import type { Followed } from "../bindings";
import { subscript } from "../i18n/words";
import type { Store } from "../store/store";
import { table } from "../views/controls";
import { ofOutput, sourceName } from "../views/notation";
import { type Plot, figure } from "../views/plot";
import { inputNames } from "../views/names";
import { pointPicker } from "./point-picker";

class Following {
  /** Stays up while the next is worked out, faded if that takes long, so that the panel does not flicker during play. */
  last?: Followed;
}

export function follow(store: Store): unknown {
  const { say, digits } = store.words;
  const following = store.local(Following);
  const study = store.studies.of(store.asking({ study: "follow", row: store.pickedPoint ?? 0 }));
  if (!store.result?.epsilon) return nothing;
  const found = (following.last = study?.status === "done" ? study.findings[0] : following.last);
  if (!found) return nothing;

  const { y, rho, epsilon, linearised, range, layers } = found;
  const own = store.points[found.row]?.at(-1) ?? 0;
  const lead = found.rival === undefined ? "y" : `${subscript("y", own)} − ${subscript("y", found.rival)}`;
  const names = [say("follow.linearised"), say(found.rangeProved ? "follow.true" : "follow.atLeast")];
  const ends = [linearised, range];
  const intervals: Plot = {
    subject: { kind: "intervals", intervals: ends.map(([low, high]) => ({ low, high, centre: y })) },
    labels: [lead, ...names],
    title: say("follow.output"),
    summary: ends.map(([low, high], i) => `${names[i]}: ${digits(low)} … ${digits(high)}`).join("; "),
    numbers: () => [
      [lead, "min", "max"],
      ...ends.map((pair, i) => [names[i]!, ...pair.map((end) => digits(end))]),
    ],
  };
  const inputs = inputNames(store);
  const neuronName = (layer: number, j: number) =>
    layer === 0
      ? (inputs[j] ?? "")
      : layer === layers.length - 1
        ? ofOutput(store, "y", j)
        : say("neuron.name", { layer, number: j + 1 });
  const head = [say("neuron"), say("follow.centre"), say("follow.halfWidth")];
  const rows = layers.flatMap((neurons, layer) =>
    neurons.map(([centre, half], j) => [neuronName(layer, j), digits(centre), `± ${digits(half)}`]),
  );
  const twoWide = store.features === 2 ? store.result.hidden.indexOf(2) : -1;
  const image: Plot = {
    subject: { kind: "image" },
    labels: [1, 2].map((input) => sourceName({ layer: twoWide + 1, input })),
    title: say("follow.image", { layer: twoWide + 1 }),
    summary: say("follow.imageAbout"),
    numbers: () => [head, ...rows],
  };
  return html`${pointPicker(store)}
    <div class="figure" aria-busy=${study?.status !== "done"}>
      <p class="formula">${lead} ± ερ = ${digits(y)} ± ${digits(epsilon)} · ${digits(rho)}</p>
      ${figure(store, intervals)}
      <p class="note">${intervals.summary}</p>
      ${
        twoWide < 0
          ? nothing
          : html`${figure(store, image)}
              <p class="note">${image.summary}</p>`
      }
      <details ?open=${rows.length <= 8}>
        <summary>${say("follow.neurons")}</summary>
        ${table(say("follow.neurons"), head, rows)}
      </details>
    </div>`;
}
