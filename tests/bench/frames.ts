// The work that has to fit in a frame, in this build and in the latest release, taking turns. Reading a pixel back
// makes the browser finish drawing.
import { presets } from "../browser/support/presets";
import { serve } from "../browser/support/server";
import { median, moons, round, threeNeurons, timeLoad } from "./common";
import { RELEASED, buildReleased } from "./released";

const ROUNDS = 5;
const SAMPLES = 15;

/** Runs in the page. `kind` says what is done in each frame. */
async function timeFrames([kind, samples]) {
  const surfaces = [...lab.shadowRoot.querySelectorAll(".surface")];
  const surface = kind === "turn" ? surfaces.at(-1) : surfaces[0];
  const pen = surface.querySelector("canvas").getContext("2d");
  const { iterations } = lab.state;
  const press = (key) => {
    const changed = new Promise((done) => lab.addEventListener("change", done, { once: true }));
    surface.dispatchEvent(new KeyboardEvent("keydown", { key }));
    return changed;
  };
  const act = {
    seek: () =>
      lab.seek(Math.floor((((window.seeks = (window.seeks ?? 0) + 1) * 0.618034) % 1) * iterations)),
    // An arrow key takes the same path as a drag.
    move: (i) => press(i % 2 ? "ArrowRight" : "ArrowLeft"),
    turn: () => press("ArrowRight"),
  }[kind];
  const times = [];
  for (let i = 0; i < samples; i++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    await act(i);
    pen.getImageData(0, 0, 1, 1);
    const drawn = performance.now() - start;
    // Asking for a height makes the browser lay the page out now, and not when it makes the frame.
    void lab.offsetHeight;
    times.push({ drawn, laidOut: performance.now() - start });
  }
  return times;
}

const onMoons = (model) => ({
  version: 1,
  data: { points: moons },
  models: [{ kind: "network", hidden: [16], ...model }],
});
const inSpace = (experiment, space) => ({ ...experiment, view: { panel: "space", space } });
const longRun = {
  ...threeNeurons,
  models: threeNeurons.models.map((model) => ({ ...model, tolerance: 0, maxIterations: 200_000 })),
};

const CASES = {
  "seek, 2-16-1": [onMoons({}), "seek"],
  "seek, 2-16-1 certified": [onMoons({ neighbourhood: {} }), "seek"],
  "seek, 200,000 iterations of three neurons": [longRun, "seek"],
  "move a point, three neurons": [threeNeurons, "move"],
  "turn two neurons' surfaces": [inSpace(presets.outlier), "turn"],
  "turn a 2-16-1 surface": [inSpace(onMoons({})), "turn"],
  "turn a loss surface": [inSpace(presets.adaline, "loss"), "turn"],
  "turn three species of iris": [inSpace(presets["iris-species"]), "turn"],
};

function compared(times, rate) {
  const [now, then] = times.map(median);
  return {
    [`ms at ${rate}×`]: round(now),
    [`${RELEASED} at ${rate}×`]: round(then),
    [`ratio at ${rate}×`]: round(then / now),
  };
}

async function largestSize(pages) {
  const times = [[], []];
  for (const seed of [1, 2, 3, 4, 5])
    for (const [i, page] of pages.entries())
      times[i].push(await timeLoad(page, onMoons({ seed, neighbourhood: { epsilon: "max" } })));
  return compared(times, 1);
}

export async function frames({ open }) {
  const released = await serve(buildReleased());
  const pages = [await open(), await open(released)];
  const devices = await Promise.all(pages.map((page) => page.context().newCDPSession(page)));
  const rows = {};
  for (const [name, [experiment, kind]] of Object.entries(CASES)) {
    rows[name] = {};
    // The release reads only version 1, and these experiments mean the same in both.
    for (const page of pages) await timeLoad(page, { ...experiment, version: 1 });
    for (const rate of [1, 4]) {
      const times = [[], []];
      for (let turn = 0; turn < 2 * ROUNDS; turn++) {
        const i = turn % 2;
        await devices[i].send("Emulation.setCPUThrottlingRate", { rate });
        times[i].push(...(await pages[i].evaluate(timeFrames, [kind, SAMPLES])));
        await devices[i].send("Emulation.setCPUThrottlingRate", { rate: 1 });
      }
      const until = (moment) => times.map((own) => own.map((time) => time[moment]));
      const [now, then] = until("laidOut").map(median);
      Object.assign(rows[name], compared(until("drawn"), rate), {
        [`with layout at ${rate}×`]: round(then / now),
      });
    }
  }
  rows["largest certified ε, 2-16-1"] = await largestSize(pages);
  released.close();
  return rows;
}
