// A store that no element shows: for drawing stills, and for working out answers.
import type { Words } from "../i18n/words";
import { Store } from "./store";

export function unseenStore(words: Words): Store {
  const ignore = () => {};
  const store = new Store({
    place: () => "",
    render: ignore,
    tell: ignore,
    save: ignore,
    restart: ignore,
    reveal: ignore,
    setFullScreen: ignore,
    unconceal: ignore,
    makeAssignment: async () => {},
    measure: () => 0,
  });
  store.words = words;
  return store;
}
