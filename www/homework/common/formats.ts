// Reads assignments and hand-ins from files and links, which anyone may have written. The core checks them.
import { home } from "#assets";
import { strFromU8, unzipSync } from "fflate";
import { Failure, fetched } from "../../i18n/failure";
import { ASSIGNMENT_MARK, COURSE_MARK, pack, unpack } from "../../share/link";
import { isEqual } from "../../widget/state/compare";
import type { Assignment, HandIn } from "./assignment";
import { rules } from "./rules";

const MOST_BYTES = 20 * 2 ** 20;
/** What a short link can change in one of the course's assignments. */
const SMALL_KEYS = ["revision", "title", "instructions", "ownNumbers", "feedback"] as const;

export function readAssignment(json: string): Assignment {
  return rules().readAssignment(json, false);
}

/** A hand-in, or an assignment as JSON, as a page or as a SCORM package. Nothing in a page is run. */
export async function readFile(file: File): Promise<Assignment | HandIn> {
  if (file.size > MOST_BYTES) throw new Failure({ code: "experimentTooLarge", limit: MOST_BYTES });
  const text = /\.zip$/i.test(file.name) ? pageIn(await file.arrayBuffer()) : await file.text();
  if (/\.(html?|zip)$/i.test(file.name)) {
    const inert = new DOMParser().parseFromString(text, "text/html");
    return readAssignment(inert.querySelector("neuron-lab-assignment > script")?.textContent ?? "");
  }
  return /"format"\s*:\s*"neuron-lab-assignment"/.test(text)
    ? readAssignment(text)
    : rules().readHandIn(text);
}

function pageIn(zip: ArrayBuffer): string {
  try {
    const files = unzipSync(new Uint8Array(zip), {
      filter: ({ name, originalSize }) => name === "index.html" && originalSize <= MOST_BYTES,
    });
    return strFromU8(files["index.html"]!);
  } catch {
    throw new Failure({ code: "notAnAssignment" });
  }
}

/** A link names one of the course's own assignments, where its questions and figures are still the `course`'s. */
export async function fragmentFor(assignment: Assignment, course?: Assignment): Promise<string> {
  if (!course || !isEqual([assignment.questions, assignment.figures], [course.questions, course.figures]))
    return ASSIGNMENT_MARK + (await pack(assignment));
  const changes = SMALL_KEYS.filter((key) => assignment[key] !== course[key]).map((key) => [
    key,
    assignment[key],
  ]);
  return (
    COURSE_MARK + assignment.id + (changes.length > 0 ? `.${await pack(Object.fromEntries(changes))}` : "")
  );
}

/** Those of the `course` that are not at hand are fetched from the site. */
export async function readLink(link: string, course: Assignment[] = []): Promise<Assignment> {
  const [, id, changes] = new RegExp(`${COURSE_MARK}([\\w-]+)(?:\\.(.*))?$`).exec(link) ?? [];
  if (!id) return readAssignment(await unpack(link.split(ASSIGNMENT_MARK)[1] ?? ""));
  const own = course.find((each) => each.id === id) ?? (await fetched(fromSite(id)));
  return readAssignment(JSON.stringify({ ...own, ...(changes && JSON.parse(await unpack(changes))) }));
}

async function fromSite(id: string): Promise<Assignment> {
  const response = home && (await fetch(`${home}assignments/${id}.json`));
  if (!response || response.status === 404) throw new Failure({ code: "brokenLink" });
  return response.json();
}
