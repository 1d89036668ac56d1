// The foot of a widget that keeps its work: says that it differs from the original, and lists what is saved.
import { type TemplateResult, html, nothing } from "lit-html";
import type { Keeper } from "../state/keeper";
import type { Store } from "../state/store";
import { button } from "../../controls/controls";
import { SavedList } from "../../saved/saved-list";

class Drawer {
  open = false;
  readonly list = new SavedList();
}

export function savedBar(store: Store, keeper: Keeper): TemplateResult | typeof nothing {
  const { words } = store;
  // A reader who has just moved the slider knows it. One who comes back to a rewound figure may not.
  const changed =
    store.changed || (keeper.reopened && store.view.iteration !== store.original!.view?.iteration);
  const { records, current, failed } = keeper;
  const drawer = store.local(Drawer);
  if (!changed && (store.controls || (records.length === 0 && !drawer.open))) return nothing;
  const toggle = () => {
    drawer.open = !drawer.open;
    return store.attempt(() => keeper.refresh());
  };
  const list = () =>
    drawer.list.render({
      words,
      rules: store.rules,
      records,
      current,
      open: ({ id }) => store.attempt(() => keeper.open(id)),
      remove: ({ id }) => keeper.remove(id),
      refresh: () => keeper.refresh(),
    });
  const hasList = !store.controls && (records.length > 0 || drawer.open);
  return html`<div class="saved ${changed ? "changed" : ""}">
    <div class="row">
      ${changed ? html`<span class="state">${words.say("saved.changed")}</span>${button(words.say("saved.original"), () => store.reset())}` : nothing}
      ${hasList ? button(words.say("saved.all"), toggle, { expanded: drawer.open }) : nothing}
    </div>
    ${failed && changed ? html`<p class="notice bad" role="alert">${words.say("saved.failed")}</p>` : nothing}
    ${drawer.open && hasList ? list() : nothing}
  </div>`;
}
