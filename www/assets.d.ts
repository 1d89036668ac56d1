// What the bundler makes of imported files.
declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const gzipped: Uint8Array<ArrayBuffer>;
  export default gzipped;
}

declare module "*.csv" {
  const gzipped: Uint8Array<ArrayBuffer>;
  export default gzipped;
}

declare module "gifenc/dist/gifenc.esm.js" {
  type Palette = number[][];
  export function quantize(pixels: Uint8ClampedArray, colours: number): Palette;
  export function applyPalette(pixels: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(
      indexed: Uint8Array,
      width: number,
      height: number,
      options: { palette: Palette; delay: number },
    ): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
