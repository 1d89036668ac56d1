// The reader's ticks and answers: kept by the browser, or by the learning platform that has opened the course.
import { newId, read, write } from "../saved/database";
import { setOwner } from "../saved/tabs";
import type { Platform } from "../share/platform";

export interface Progress {
  recall(key: string): Promise<unknown>;
  remember(key: string, value: unknown): void;
}

/** Without storage, the course works all the same. */
const inBrowser: Progress = {
  recall: (key) => read(key).catch(() => undefined),
  remember: (key, value) => void write([key, value]).catch(() => {}),
};

/** For a class, whose answers are not the reader's own. */
export const FORGETFUL: Progress = { recall: async () => undefined, remember() {} };

export let progress: Progress = inBrowser;

/**
 * The browser may be another pupil's, so only the platform's record counts. Figures are too large for it, and are
 * stored under the attempt that it names. The score is the share of the challenges that are solved, and the course
 * is completed once every prediction is answered.
 */
export function keepProgressOn(
  platform: Platform,
  totals: { challenges: number; predictions: number },
): void {
  const record = new URLSearchParams(platform.kept);
  if (!record.has("attempt")) {
    record.set("attempt", newId());
    void platform.report({ kept: [String(record)] }, true);
  }
  setOwner(record.get("attempt")!, platform.isReadOnly);
  const count = (kind: string) => [...record.keys()].filter((key) => key.startsWith(kind)).length;
  progress = {
    recall: async (key) => (record.has(key) ? JSON.parse(record.get(key)!) : undefined) as unknown,
    remember(key, value) {
      record.set(key, JSON.stringify(value));
      void platform.report({
        kept: [String(record)],
        score: count("solved ") / totals.challenges,
        isCompleted: count("answer ") >= totals.predictions,
      });
    },
  };
}
