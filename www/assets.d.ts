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

declare module "subset-font" {
  export default function subsetFont(
    font: Buffer,
    text: string,
    options: { targetFormat: "woff2" },
  ): Promise<Buffer>;
}
