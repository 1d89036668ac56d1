// Draws the strokes that the core lists for a plot. src/render/strokes.rs says what the numbers mean.

interface Strokes {
  isSteady: boolean;
  numbers: Float32Array;
  texts: string[];
  pictures: ImageData[];
}

interface Look {
  /** The canvas's pixels to each of the plot's. */
  scale: number;
  /** The paper comes first. */
  inks: string[];
}

type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const KINDS = ["path", "fill", "circle", "text", "picture"] as const;
const ALIGNMENTS = ["left", "center", "right", "upright"] as const;
/** How many numbers stand before a stroke's values. */
const HEAD = 5;
const FONT = "12px system-ui, sans-serif";

/** Pixels can only be stretched from a canvas, so every picture goes through this one. */
let easel: OffscreenCanvasRenderingContext2D | undefined;

/** A steady layer as a picture, with what it was drawn from. */
interface Kept {
  canvas: OffscreenCanvas;
  numbers?: Float32Array;
  rest?: string;
}

/** By the layer's place. All plots share these, since canvases are large and only one plot moves at a time. */
const kept: Kept[] = [];

export function forgetKeptLayers(): void {
  kept.length = 0;
}

export function draw(target: HTMLCanvasElement, layers: Strokes[], look: Look): void {
  const pen = target.getContext("2d", { alpha: false })!;
  for (const [place, strokes] of layers.entries()) {
    if (!strokes.isSteady) drawLayer(pen, strokes, look, place === 0);
    else {
      pen.resetTransform();
      pen.globalAlpha = 1;
      pen.drawImage(pictureOf(strokes, look, place, target), 0, 0);
    }
  }
}

function pictureOf(
  strokes: Strokes,
  look: Look,
  place: number,
  { width, height }: HTMLCanvasElement,
): OffscreenCanvas {
  const own = (kept[place] ??= { canvas: new OffscreenCanvas(1, 1) });
  const rest = JSON.stringify([width, height, look, strokes.texts]);
  if (own.rest !== rest || !isSame(own.numbers!, strokes.numbers)) {
    Object.assign(own, { rest, numbers: strokes.numbers });
    // Setting the size also clears it.
    Object.assign(own.canvas, { width, height });
    drawLayer(own.canvas.getContext("2d", { alpha: place > 0 })!, strokes, look, place === 0);
  }
  return own.canvas;
}

function drawLayer(
  pen: Pen,
  { numbers, texts, pictures }: Strokes,
  { scale, inks }: Look,
  isLowest: boolean,
): void {
  if (isLowest) {
    pen.resetTransform();
    Object.assign(pen, { globalAlpha: 1, fillStyle: inks[0] });
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  }
  if (texts.length > 0) Object.assign(pen, { direction: "ltr", textBaseline: "middle", font: FONT });
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  // At its own scale a picture is fine enough as it is, and smoothing takes three times as long.
  Object.assign(pen, { lineCap: "round", lineJoin: "round", imageSmoothingEnabled: scale > 1 });
  let inkOnPen: number | undefined;
  for (let at = 0; at < numbers.length; at += HEAD + numbers[at + 4]!) {
    const kind = KINDS[numbers[at]!];
    const ink = numbers[at + 1]!;
    const width = numbers[at + 3]!;
    const values = numbers.subarray(at + HEAD, at + HEAD + numbers[at + 4]!);
    if (ink !== inkOnPen) pen.fillStyle = pen.strokeStyle = inks[(inkOnPen = ink)]!;
    pen.globalAlpha = numbers[at + 2]!;
    if (kind === "text") write(pen, texts.shift()!, values);
    else if (kind === "picture") stretch(pen, pictures.shift()!, values);
    else {
      pen.beginPath();
      if (kind === "circle") pen.arc(values[0]!, values[1]!, values[2]!, 0, 2 * Math.PI);
      else for (let i = 0; i < values.length; i += 2) pen.lineTo(values[i]!, values[i + 1]!);
      if (width > 0) {
        pen.lineWidth = width;
        pen.stroke();
      } else pen.fill();
    }
  }
}

function write(pen: Pen, text: string, [x, y, align]: Float32Array): void {
  const alignment = ALIGNMENTS[align!]!;
  pen.textAlign = alignment === "upright" ? "center" : alignment;
  if (alignment !== "upright") return pen.fillText(text, x!, y!);
  pen.save();
  pen.transform(0, -1, 1, 0, x!, y!);
  pen.fillText(text, 0, 0);
  pen.restore();
}

function stretch(pen: Pen, picture: ImageData, [left, top, width, height]: Float32Array): void {
  easel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  const { canvas } = easel;
  // Setting a size makes the canvas anew, which is slow, so it only ever grows.
  if (canvas.width < picture.width) canvas.width = picture.width;
  if (canvas.height < picture.height) canvas.height = picture.height;
  easel.putImageData(picture, 0, 0);
  pen.drawImage(canvas, 0, 0, picture.width, picture.height, left!, top!, width!, height!);
}

function isSame(a: Float32Array, b: Float32Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
