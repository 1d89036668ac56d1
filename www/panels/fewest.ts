// The search for the smallest network that keeps a chosen ε.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Attempt, Model } from "../bindings";
import { check } from "../engine/core";
import { Failure } from "../engine/failure";
import { trainsAlike } from "../store/compare";
import { withModel } from "../store/edits";
import type { Store } from "../store/store";
import { button, choiceRow, table } from "../views/controls";
import { numberField } from "../views/number-field";
import { provedText } from "../views/sizes";
import { studyStatus } from "./study-status";

/** The ε that the user has typed, and the model that it was typed for. It no longer counts once that has changed. */
class Wanted {
  model?: Model;
  epsilon?: number;
}

export function fewest(store: Store): unknown {
  const { say, shortest } = store.words;
  const wanted = store.local(Wanted);
  const own = store.model?.neighbourhood;
  const ceiling = store.result?.epsilon?.ceiling;
  const usual =
    typeof own?.epsilon === "number" ? own.epsilon : ceiling && Number((ceiling / 2).toPrecision(2));
  const epsilon = (wanted.model === store.model ? wanted.epsilon : undefined) ?? usual;
  const want = (value: number | undefined) => {
    if (value !== undefined && value <= 0) throw new Failure({ code: "notPositive", path: "ε", value });
    check(store.core, withModel(store.doc, store.picked, { neighbourhood: { ...own, epsilon: value } }));
    wanted.model = store.model;
    wanted.epsilon = value;
  };

  const input = store.asking({ study: "fewest", epsilon: epsilon ?? 0 });
  const search = store.studies.of(input);
  const attempts = search?.findings ?? [];
  const smallest = attempts.findLast((attempt) => attempt.kept);
  const verdict = smallest
    ? say("fewest.found", { shape: shapeOf(store, smallest), epsilon: shortest(input.question.epsilon) })
    : say("fewest.none");
  // A finished search stays. Another would start from whichever of its rows is shown, even a failed one.
  const canStart =
    (!search || search.status === "stopped") &&
    !store.runner.busy &&
    Boolean(epsilon && store.result?.epsilon);
  const head = [say("fewest.neurons"), say("fewest.step"), say("epsilon.certified"), say("fewest.curvature")];
  return html`<div class="fields">
      ${numberField(store, say("fewest.epsilon"), epsilon, want, { usual: "…" })}
      ${button(say("fewest.start"), () => store.studies.start(store.core.lab, input), { primary: true, disabled: !canStart })}
    </div>
    ${studyStatus(store, search)}
    <div role="status">
      ${search?.status === "done" ? html`<p class="notice ${smallest ? "good" : ""}">${verdict}</p>` : nothing}
    </div>
    ${
      attempts.length > 0
        ? table(
            say("panel.fewest"),
            head,
            attempts.map((attempt) => row(store, attempt)),
          )
        : nothing
    }
    <p class="note">${say("fewest.about")}</p>`;
}

function shapeOf(store: Store, { model }: Attempt): string {
  return model.hidden?.join(" + ") || store.words.say("fewest.noLayer");
}

function row(store: Store, attempt: Attempt): TemplateResult {
  const { say, digits } = store.words;
  const verdict = html`${provedText(store.words, attempt.certified)}
    <span
      role="img"
      aria-label=${say(attempt.kept ? "round.passed" : "round.failed")}
      class=${attempt.kept ? "passed" : "failed"}
    ></span>`;
  const rest = [say(`change.${attempt.change}`), verdict, digits(attempt.curvature, 2)];
  return choiceRow(shapeOf(store, attempt), rest, {
    isShown: trainsAlike(attempt.model, store.model),
    show: () => store.showFound(attempt.model),
    disabled: !store.allows("settings"),
  });
}
