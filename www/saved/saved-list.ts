// A list of saved work, where each piece can be named, opened, saved as a file and deleted.
import { type TemplateResult, html } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Words } from "../i18n/words";
import { type Listed, readRecord, renameRecord } from "./database";
import { type Core, toJson, withoutUnusedTest } from "../engine/core";
import { downloadJson } from "../share/download";
import { button } from "../controls/controls";

export interface Owner {
  words: Words;
  rules: Core;
  records: Listed[];
  /** The id of the record that is open. */
  current?: string;
  /** Where a record was made, in a list that spans several figures. */
  origin?(record: Listed): string;
  open(record: Listed): unknown;
  remove(record: Listed): Promise<void>;
  /** Reads the records anew, and renders the list again. */
  refresh(): Promise<void>;
}

export class SavedList {
  /** Deleting cannot be undone, so it is asked about first. */
  private doomed?: string;

  render(owner: Owner): TemplateResult {
    if (owner.records.length === 0) return html`<p class="note">${owner.words.say("saved.none")}</p>`;
    const items = repeat(
      owner.records,
      ({ id }) => id,
      (record) => this.item(owner, record),
    );
    return html`<ul class="saved-list">
        ${items}
      </ul>
      <p class="note">${owner.words.say("saved.about")}</p>`;
  }

  private item(owner: Owner, record: Listed): TemplateResult {
    const { say, language } = owner.words;
    const { id, name, savedAt, points, target, table, withoutData, handout } = record;
    const isOpen = id === owner.current;
    const kinds = owner.rules.modelsInBrief(owner.words, toJson(withoutData.models));
    const time = new Date(savedAt).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const details = [owner.origin?.(record), time, say("saved.points", { count: points }), kinds];
    const columns =
      table?.names?.features &&
      owner.rules.carriedColumns(owner.words, toJson(table.names), table.image !== undefined);
    if (columns) details.push(say("contents.columns", { columns: columns.join("; ") }));

    const rename = async ({ target: input }: Event) => {
      await renameRecord(id, (input as HTMLInputElement).value);
      await owner.refresh();
    };
    const saveFile = async () => {
      const work = await readRecord(id);
      // This is the teacher's own copy, so it gets none of the pupils' locks.
      if (work)
        downloadJson(
          withoutUnusedTest(owner.rules, { ...work.experiment, title: handout.title || withoutData.title }),
        );
    };
    const ask = (doomed?: string) => () => {
      this.doomed = doomed;
      return owner.refresh();
    };
    const actions =
      this.doomed === id
        ? [
            button(say("cancel"), ask()),
            button(say("saved.reallyDelete"), () => owner.remove(record), { primary: true }),
          ]
        : [
            button(say(isOpen ? "saved.isOpen" : "saved.open"), () => owner.open(record), {
              disabled: isOpen,
            }),
            button(say("share.json"), saveFile),
            button(say("saved.delete"), ask(id)),
          ];
    return html`<li>
      <input
        type="text"
        maxlength="200"
        aria-label=${say("saved.name")}
        placeholder=${handout.title || withoutData.title || target || say("saved.unnamed")}
        .value=${name ?? ""}
        @change=${rename}
      />
      <span class="details">${details.filter(Boolean).join(" · ")}</span>
      <span class="actions">${actions}</span>
    </li>`;
  }
}
