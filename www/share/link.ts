// A link holds a whole experiment after "#v1=", as deflated JSON in base64url. No server sees a fragment.
import type { Experiment } from "../bindings";
import { Failure } from "../i18n/failure";

const MARK = /#v(\d+)=(.*)$/s;
/** An assignment's link has this in the same place. The assignment carries its own version. */
export const ASSIGNMENT_MARK = "#assignment=";
/** A link to one of the course's own assignments has this, and its id. */
export const COURSE_MARK = "#course=";
const MOST_BYTES = 100 * 2 ** 20;
/** Mail and learning platforms cut off links much longer than this. */
export const LONGEST_LINK = 8000;

export function isLink(url: string): boolean {
  return MARK.test(url);
}

export function parseExperiment(json: string): Experiment {
  try {
    return JSON.parse(json) as Experiment;
  } catch (thrown) {
    throw new Failure({ code: "notJson", detail: (thrown as Error).message });
  }
}

/** Stops reading at the limit, however much more there is. */
export async function readLimited(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const reader = stream.getReader();
  const chunks = [] as Uint8Array<ArrayBuffer>[];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    if ((size += next.value.length) > MOST_BYTES) {
      void reader.cancel();
      throw new Failure({ code: "experimentTooLarge", limit: MOST_BYTES });
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

/** As deflated JSON in base64url. */
export async function pack(value: unknown): Promise<string> {
  const packed = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Gives the JSON as text. */
export async function unpack(base64: string): Promise<string> {
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    // Deflate ends in a checksum, so a link that was cut short or changed fails here.
    return await readLimited(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
  } catch (thrown) {
    throw thrown instanceof Failure ? thrown : new Failure({ code: "brokenLink" });
  }
}

export async function fragmentFor(experiment: Experiment): Promise<string> {
  return `#v1=${await pack(experiment)}`;
}

export async function readLink(url: string): Promise<Experiment> {
  const [, version, base64 = ""] = MARK.exec(url) ?? [];
  if (version !== "1") throw new Failure({ code: "newerLink" });
  return parseExperiment(await unpack(base64));
}
