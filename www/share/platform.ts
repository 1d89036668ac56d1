// A learning platform such as Moodle or Canvas, reached through SCORM 1.2.

interface Api {
  LMSInitialize(empty: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(empty: ""): string;
  LMSFinish(empty: ""): string;
}

/** The characters that a platform keeps from one visit to the next. */
export const MOST_KEPT = 4096;
const LONGEST_RESPONSE = 255;

/** The platform puts its API on some window above the package's, or above the one that opened it. */
function findApi(start: Window | null): Api | undefined {
  for (let own = start; own; own = own === own.parent ? null : own.parent) {
    try {
      if ("API" in own && own.API) return own.API as Api;
    } catch {
      // A window of another site cannot be looked into.
    }
  }
  return undefined;
}

export class Platform {
  private readonly began = Date.now();

  private constructor(private readonly api: Api) {
    if (this.get("cmi.core.lesson_status") === "not attempted")
      this.set("cmi.core.lesson_status", "incomplete");
    // Leaving is a pause, so that the platform resumes this attempt and does not begin a new one.
    this.set("cmi.core.exit", "suspend");
    addEventListener("pagehide", () => this.finish(), { once: true });
  }

  /** Undefined where the page has not been opened by a platform. */
  static connect(): Platform | undefined {
    if (!document.documentElement.hasAttribute("data-scorm")) return undefined;
    const api = findApi(window) ?? findApi(window.opener as Window | null);
    return api && String(api.LMSInitialize("")) === "true" ? new Platform(api) : undefined;
  }

  get pupilId(): string {
    return this.get("cmi.core.student_id");
  }

  /** Platforms write the family name first. */
  get pupilName(): string {
    const [family = "", ...given] = this.get("cmi.core.student_name").split(",");
    return `${given.join(" ").trim()} ${family.trim()}`.trim();
  }

  get kept(): string {
    return this.get("cmi.suspend_data");
  }

  get isCompleted(): boolean {
    return ["completed", "passed", "failed"].includes(this.get("cmi.core.lesson_status"));
  }

  /** From 0 to 1. */
  get score(): number {
    return Number(this.get("cmi.core.score.raw")) / 100;
  }

  get place(): string {
    return this.get("cmi.core.lesson_location");
  }

  /** Returns whether the platform took it all. `score` is from 0 to 1. */
  report({
    kept,
    place,
    score,
    isCompleted,
  }: {
    kept?: string;
    place?: string;
    score?: number;
    isCompleted?: boolean;
  }): boolean {
    const values = {
      "cmi.suspend_data": kept,
      "cmi.core.lesson_location": place,
      ...(score !== undefined && {
        "cmi.core.score.min": "0",
        "cmi.core.score.max": "100",
        "cmi.core.score.raw": String(Math.round(100 * score)),
      }),
      "cmi.core.lesson_status": isCompleted ? "completed" : undefined,
    };
    const taken = Object.entries(values).map(([name, value]) => value === undefined || this.set(name, value));
    return String(this.api.LMSCommit("")) === "true" && taken.every(Boolean);
  }

  /** Puts an answer in the platform's own report, if it has one. */
  recordAnswer(index: number, id: string, response: string, result: "correct" | "wrong" | "neutral"): void {
    const values = { id, type: "fill-in", student_response: response.slice(0, LONGEST_RESPONSE), result };
    for (const [name, value] of Object.entries(values)) this.set(`cmi.interactions.${index}.${name}`, value);
  }

  private finish(): void {
    const clock = new Date(Math.min(Date.now() - this.began, 86_399_000)).toISOString().slice(11, 19);
    this.set("cmi.core.session_time", clock);
    this.api.LMSCommit("");
    this.api.LMSFinish("");
  }

  private get(name: string): string {
    return String(this.api.LMSGetValue(name) ?? "");
  }

  private set(name: string, value: string): boolean {
    return String(this.api.LMSSetValue(name, value)) === "true";
  }
}
