// Fetches the code for assignments when it is first needed. Most readers never need it.
import { Failure, fetched } from "../i18n/failure";
import { isSupported } from "../engine/support";
import { WORDS } from "../i18n/languages";
import { type Words, languageOf } from "../i18n/words";

type Homework = typeof import(".");

export function loadHomework(): Promise<Homework> {
  return fetched(import("."));
}

function define(
  tag: string,
  open: (homework: Homework, host: HTMLElement, words: Words) => Promise<void>,
): void {
  class Host extends HTMLElement {
    #isOpen = false;

    connectedCallback(): void {
      if (!this.#isOpen) void this.#open();
      this.#isOpen = true;
    }

    async #open(): Promise<void> {
      const words = WORDS[languageOf(this.closest("[lang]")?.getAttribute("lang")) ?? "en"];
      try {
        if (!isSupported()) throw new Failure({ code: "oldBrowser" });
        // The parser may not have reached the element's content yet.
        if (document.readyState === "loading")
          await new Promise((resolve) =>
            document.addEventListener("DOMContentLoaded", resolve, { once: true }),
          );
        await open(await loadHomework(), this, words);
      } catch (thrown) {
        const message = Object.assign(document.createElement("p"), {
          textContent: words.error(thrown).message,
        });
        message.setAttribute("role", "alert");
        (this.shadowRoot ?? this).append(message);
      }
    }
  }
  if (!customElements.get(tag)) customElements.define(tag, Host);
}

export function defineHomeworkElements(): void {
  define("neuron-lab-assignment", (homework, host) => homework.openAssignment(host));
  define("neuron-lab-desk", (homework, host, words) => homework.openDesk(host, words));
}
