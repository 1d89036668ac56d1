// The page that lists the work saved in every figure, and clears it.
import { html, render } from "lit-html";
import { startCore } from "../engine/core";
import type { Words } from "../i18n/words";
import { type Listed, clearDatabase, clearTicks, deleteRecord, listRecords } from "../saved/database";
import { type Showing, rememberInTab } from "../saved/tabs";
import { isLink } from "../share/link";
import { button } from "../controls/controls";
import { SavedList } from "../saved/saved-list";
import { addressOn, pageHolding } from "./map";

/** Work from anywhere but the course's own figures opens in the free lab. */
function figureOf(place: string): string {
  return isLink(place) ? "link" : pageHolding(place) ? place : "figure-lab";
}

function open({ id, place }: Listed): void {
  const figure = figureOf(place);
  const page = pageHolding(figure)!;
  rememberInTab(isLink(place) ? place : figure, { id } satisfies Showing);
  location.href = isLink(place) ? new URL(place, page.href).href : addressOn(page, figure);
}

export function showSavedWork(box: HTMLElement, words: Words): void {
  const { say } = words;
  const list = new SavedList();
  const core = startCore();
  let asking: (() => Promise<void>) | undefined;
  let status = "";

  const remove = async ({ id }: Listed) => {
    await deleteRecord(id);
    await refresh();
  };
  const ask = (clear?: () => Promise<void>) => () => {
    asking = clear;
    status = "";
    return refresh();
  };
  const confirm = async () => {
    await asking?.();
    asking = undefined;
    status = say("saved.cleared");
    await refresh();
  };
  async function refresh(): Promise<void> {
    const [records, rules] = await Promise.all([listRecords(), core]).catch(() => []);
    if (!records || !rules) return void render(html`<p>${say("saved.failed")}</p>`, box);
    const origin = ({ place }: Listed) => pageHolding(figureOf(place))!.textContent!;
    const actions = asking
      ? [button(say("cancel"), ask()), button(say("saved.reallyDelete"), confirm, { primary: true })]
      : [button(say("saved.clearTicks"), ask(clearTicks)), button(say("saved.clearAll"), ask(clearDatabase))];
    render(
      html`${list.render({ words, rules, records, origin, open, remove, refresh })}
        <p class="actions">${actions} <span role="status">${status}</span></p>`,
      box,
    );
  }
  void refresh();
}
