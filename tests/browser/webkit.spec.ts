import { expectSameBits } from "./support/bits";
import { expect, hostPage } from "./support/lab";
import { test } from "./support/webkit";

const textOf = (webkit) => () => webkit.onLab((lab) => lab.shadowRoot?.textContent.replace(/\s+/g, " "));

test("in WebKit a pupil drags the far point in, reads 2.00, and finds it again after a reload", async ({
  webkit,
  site,
}) => {
  await webkit.goto(site.home);
  const lossOf = () => webkit.onLab((lab) => lab.state.models[0]?.loss.toFixed(2));
  await expect.poll(textOf(webkit)).toContain("Iteration 22,250");
  expect(await lossOf()).toBe("0.91");
  expect(await webkit.onLab(() => navigator.vendor)).toContain("Apple");
  // The rightmost red pixels are the point, and the lowest dark ones right of it are the dashed ring.
  const [from, to] = await webkit.onLab((lab) => {
    const canvas = lab.shadowRoot.querySelector("canvas");
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const box = canvas.getBoundingClientRect();
    const pixels = Array.from({ length: width * (height - 40) }, (_, i) => ({
      x: i % width,
      y: Math.floor(i / width),
      red: data[4 * i],
      green: data[4 * i + 1],
    }));
    const point = pixels
      .filter(({ red, green }) => red === 0xcb && green === 0x32)
      .toSorted((a, b) => b.x - a.x)[0];
    const ring = pixels.filter(({ x, y, red }) => x > point.x && y > point.y + 60 && red < 120);
    const middle = (axis) => ring.reduce((sum, pixel) => sum + pixel[axis], 0) / ring.length;
    return [
      { x: point.x - 4, y: point.y + 4 },
      { x: middle("x"), y: middle("y") },
    ].map(({ x, y }) => ({ x: Math.round(box.x + x), y: Math.round(box.y + y) }));
  });
  const move = (place) => ({ type: "pointerMove", ...place });
  await webkit.mouse(
    move(from),
    { type: "pointerDown", button: 0 },
    move({ x: to.x - 30, y: to.y }),
    move(to),
    { type: "pointerUp", button: 0 },
  );
  await expect.poll(textOf(webkit)).toContain("Changed from the original");
  await expect.poll(lossOf).toBe("2.00");
  await webkit.reload();
  await expect.poll(lossOf).toBe("2.00");
});

test("in WebKit a subscript hangs below its letter", async ({ webkit, site }) => {
  await webkit.goto(`${site.home}perceptron.html`);
  const drop = await webkit.onLab(async () => {
    await document.fonts.ready;
    const [letter, subscript] = [...document.querySelector("msub").children].map((part) =>
      part.getBoundingClientRect(),
    );
    return subscript.bottom - letter.bottom;
  });
  expect(drop).toBeGreaterThan(2);
});

test("WebKit computes the same bits as Chromium", async ({ webkit, lab, site }) => {
  await webkit.goto(site.add(hostPage(site.home, "<neuron-lab></neuron-lab>")));
  await expectSameBits(lab, { evaluate: webkit.onLab });
});
