// The work that has to fit in a frame. Reading a pixel back makes the browser finish drawing.
import { median, moons, round, threeNeurons, timeLoad } from "./common";

const SAMPLES = 61;

/** Moves the far point with the arrow keys, which takes the same path as a drag. */
function nudge(page) {
  return page.evaluate(async (samples) => {
    const [surface, canvas] = [".surface", "canvas"].map((part) => lab.shadowRoot.querySelector(part));
    const times = [];
    for (let i = 0; i < samples; i++) {
      await new Promise(requestAnimationFrame);
      const changed = new Promise((done) => lab.addEventListener("change", done, { once: true }));
      const start = performance.now();
      surface.dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "ArrowRight" : "ArrowLeft" }));
      await changed;
      canvas.getContext("2d").getImageData(0, 0, 1, 1);
      times.push(performance.now() - start);
    }
    return times;
  }, SAMPLES);
}

function seek(page) {
  return page.evaluate(async (samples) => {
    const canvas = lab.shadowRoot.querySelector("canvas");
    const { iterations } = lab.state;
    const times = [];
    for (let i = 1; i <= samples; i++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      await lab.seek(Math.floor(((i * 0.618034) % 1) * iterations));
      canvas.getContext("2d").getImageData(0, 0, 1, 1);
      times.push(performance.now() - start);
    }
    return times;
  }, SAMPLES);
}

export async function frames({ open }) {
  const page = await open();
  const device = await page.context().newCDPSession(page);
  const onMoons = (model) => ({
    version: 1,
    data: { points: moons },
    models: [{ kind: "network", hidden: [16], ...model }],
  });
  const long = {
    ...threeNeurons,
    models: threeNeurons.models.map((model) => ({ ...model, tolerance: 0, maxIterations: 200_000 })),
  };
  const certify = async () => {
    const times = [];
    for (const seed of [1, 2, 3, 4, 5])
      times.push(await timeLoad(page, onMoons({ seed, neighbourhood: { epsilon: "max" } })));
    return times;
  };
  const cases = [
    ["move a point, three neurons", threeNeurons, nudge],
    ["seek in 200,000 iterations of three neurons", long, seek],
    ["seek in a 2-16-1 run", onMoons({}), seek],
    ["seek in a certified 2-16-1 run", onMoons({ neighbourhood: {} }), seek],
    ["largest certified ε, 100 moons points", onMoons({ neighbourhood: {} }), certify],
  ];
  const rows = {};
  for (const [name, experiment, measure] of cases) {
    rows[name] = {};
    for (const rate of [1, 4]) {
      await timeLoad(page, experiment);
      await device.send("Emulation.setCPUThrottlingRate", { rate });
      const times = await measure(page);
      await device.send("Emulation.setCPUThrottlingRate", { rate: 1 });
      rows[name][`median ms, ${rate}×`] = round(median(times));
      rows[name][`90% ms, ${rate}×`] = round(times.toSorted((a, b) => a - b)[Math.floor(0.9 * times.length)]);
    }
  }
  return rows;
}
