// Gives Node a document to render into. lit-html looks for one when it is first imported.
import { Window } from "happy-dom";

const { document } = new Window();
// Temml refuses a document that does not say that it follows the standards.
Object.defineProperty(document, "compatMode", { value: "CSS1Compat" });
Object.assign(globalThis, { document });
