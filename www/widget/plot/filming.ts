// A plot's training as a looping GIF. It is drawn from a copy of the run, so the reader can go on working.
import type { Plot as Subject } from "../../bindings";
import { toJson } from "../../engine/core";
import { SLICE_MS, yieldToBrowser } from "../../engine/slices";
import { fetched } from "../../i18n/failure";
import type { Widget } from "../state/widget";
import { type Picture, savedPicture } from "./painting";

/** Above the plot, for the iteration. */
const CAPTION_PX = 32;

export class Filming {
  /** The films that are being made, each with how far it has got. Deleting one stops it. */
  readonly jobs = new Set<{ kind: Subject["kind"]; share: number }>();

  constructor(private readonly widget: Widget<"settled">) {}

  /** Undefined if it is stopped. */
  async film(plot: Picture, signal?: AbortSignal): Promise<File | undefined> {
    const { widget, jobs } = this;
    const job = { kind: plot.subject.kind, share: 0 };
    jobs.add(job);
    widget.update();
    const isWanted = () => jobs.has(job) && !signal?.aborted;
    try {
      const [{ GIFEncoder, applyPalette, quantize }] = await Promise.all([
        fetched(import("gifenc/dist/gifenc.esm.js")),
        widget.settled(),
      ]);
      if (!isWanted()) return undefined;
      const { view, words } = widget;
      const { request, colours } = savedPicture(widget, plot);
      const [width, height] = [request.width, request.height + CAPTION_PX];
      const canvas = Object.assign(document.createElement("canvas"), { width, height: request.height });
      const frame = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
      const gif = GIFEncoder();
      const copy = widget.ask.copy();
      const frames = copy.frames();
      const spares: HTMLCanvasElement[] = [];
      for (const [done, [iteration, delay]] of frames.entries()) {
        copy.setView(toJson({ ...view, iteration, round: undefined }));
        while (isWanted() && !copy.work(SLICE_MS)) await yieldToBrowser();
        if (!isWanted()) break;
        copy.draw(canvas, { ...request, playing: true }, colours, undefined, 1, spares);
        frame.fillStyle = "white";
        frame.fillRect(0, 0, width, height);
        frame.drawImage(canvas, 0, CAPTION_PX);
        Object.assign(frame, { fillStyle: "black", font: "18px system-ui, sans-serif" });
        frame.fillText(`${words.say("iteration")} ${words.count(iteration)}`, 44, 26);
        const pixels = frame.getImageData(0, 0, width, height).data;
        await yieldToBrowser();
        const palette = quantize(pixels, 256);
        gif.writeFrame(applyPalette(pixels, palette), width, height, { palette, delay });
        job.share = (done + 1) / frames.length;
        widget.update();
        await yieldToBrowser();
      }
      copy.free();
      gif.finish();
      return isWanted()
        ? new File([gif.bytes()], `neuron-lab-${job.kind}.gif`, { type: "image/gif" })
        : undefined;
    } finally {
      jobs.delete(job);
      widget.update();
    }
  }

  dispose(): void {
    this.jobs.clear();
  }
}
