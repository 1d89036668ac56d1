// A learning platform such as Moodle or Canvas, reached through SCORM 1.2.

interface Api {
  LMSInitialize(empty: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(empty: ""): string;
  LMSFinish(empty: ""): string;
}

/** One line in the platform's own report. */
export interface Interaction {
  id: string;
  response: string;
  result: "correct" | "wrong" | "neutral";
  /** Whether an earlier visit has reported it. */
  isOld?: boolean;
  isText?: boolean;
}

export interface Report {
  /** What to resume from, and then shorter forms for a platform that cannot keep it all. */
  kept?: string[];
  place?: string;
  /** From 0 to 1. */
  score?: number;
  isCompleted?: boolean;
  interactions?: Interaction[];
}

/** The characters that every platform keeps from one visit to the next. */
export const MOST_KEPT = 4096;
/** As much of a response as every platform takes, without halving an emoji. */
const PIECE = /[^]{1,255}(?![\udc00-\udfff])/g;
/** A commit blocks the page until the server has answered. */
const PAUSE_MS = 1500;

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
  /** In the modes `review` and `browse`, nothing is written. */
  readonly mode: string;
  private readonly began = Date.now();
  private waiting: Report = {};
  private listeners: ((isTaken: boolean) => void)[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  /** The interactions that this visit has written. */
  private readonly written: string[] = [];

  private constructor(private readonly api: Api) {
    this.mode = this.get("cmi.core.lesson_mode");
    if (this.get("cmi.core.lesson_status") === "not attempted")
      this.set("cmi.core.lesson_status", "incomplete");
    // Leaving is a pause, so that the platform resumes this attempt and does not begin a new one.
    this.set("cmi.core.exit", "suspend");
    addEventListener("pagehide", () => this.finish(), { once: true });
    document.addEventListener("visibilitychange", () => this.listeners.length > 0 && this.commit());
  }

  /** Undefined where the page has not been opened by a platform. */
  static connect(): Platform | undefined {
    if (!document.documentElement.hasAttribute("data-scorm")) return undefined;
    const api = findApi(window) ?? findApi(window.opener as Window | null);
    return api && String(api.LMSInitialize("")) === "true" ? new Platform(api) : undefined;
  }

  get isReadOnly(): boolean {
    return this.mode === "review" || this.mode === "browse";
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

  get place(): string {
    return this.get("cmi.core.lesson_location");
  }

  /** Undefined on a platform that has no report of answers. */
  get interactions(): number | undefined {
    const count = this.get("cmi.interactions._count");
    return count ? Number(count) : undefined;
  }

  /** Waits for a pause, unless it `isUrgent`. Gives whether the platform took it all. */
  report(more: Report, isUrgent = false): Promise<boolean> {
    if (this.isReadOnly) return Promise.resolve(true);
    this.waiting = { ...this.waiting, ...more };
    const taken = new Promise<boolean>((resolve) => this.listeners.push(resolve));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.commit(), isUrgent ? 0 : PAUSE_MS);
    return taken;
  }

  private commit(): void {
    const { kept, place, score, isCompleted, interactions = [] } = this.waiting;
    const listeners = this.listeners.splice(0);
    clearTimeout(this.timer);
    const values = {
      "cmi.core.lesson_location": place,
      ...(score !== undefined && {
        "cmi.core.score.min": "0",
        "cmi.core.score.max": "100",
        "cmi.core.score.raw": String(Math.round(100 * score)),
      }),
      "cmi.core.lesson_status": isCompleted ? "completed" : undefined,
    };
    const taken = [
      // Some platforms cut it short without a word.
      !kept || kept.findIndex((own) => this.set("cmi.suspend_data", own) && this.kept === own) === 0,
      this.record(interactions),
      ...Object.entries(values).map(([name, value]) => value === undefined || this.set(name, value)),
    ];
    const isCommitted = String(this.api.LMSCommit("")) === "true";
    if (isCommitted) this.waiting = {};
    for (const tell of listeners) tell(isCommitted && taken.every(Boolean));
  }

  /** A response that is refused as a whole goes on in further interactions, after those of the questions. */
  private record(all: Interaction[]): boolean {
    const known = this.interactions ?? 0;
    const parts: Interaction[] = [];
    const hasNewText = all.some(({ isText, isOld }) => isText && !isOld);
    const taken = all.map((own, index) => {
      if (own.isOld && index < known && !(hasNewText && own.response)) return true;
      const [first = "", ...rest] = this.write(index, own)
        ? [own.response]
        : (own.response.match(PIECE) ?? []);
      parts.push(
        ...rest.map((response, i) => ({ id: `${own.id}-part-${i + 2}`, response, result: own.result })),
      );
      return this.write(index, { ...own, response: first });
    });
    // What is left of an earlier and longer text is emptied.
    if (hasNewText)
      while (all.length + parts.length < known) parts.push({ id: "unused", response: "", result: "neutral" });
    return [...taken, ...parts.map((own, i) => this.write(all.length + i, own))].every(Boolean);
  }

  private write(index: number, { id, response, result }: Interaction): boolean {
    const values = Object.entries({ id, type: "fill-in", student_response: response, result });
    if (this.written[index] === String(values)) return true;
    const isTaken = values.every(([name, value]) => this.set(`cmi.interactions.${index}.${name}`, value));
    if (isTaken) this.written[index] = String(values);
    return isTaken;
  }

  private finish(): void {
    const clock = new Date(Math.min(Date.now() - this.began, 86_399_000)).toISOString().slice(11, 19);
    this.set("cmi.core.session_time", clock);
    if (!this.isReadOnly) this.commit();
    this.api.LMSFinish("");
  }

  private get(name: string): string {
    return String(this.api.LMSGetValue(name) ?? "");
  }

  private set(name: string, value: string): boolean {
    return this.isReadOnly || String(this.api.LMSSetValue(name, value)) === "true";
  }
}
