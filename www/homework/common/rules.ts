// The core that reads and marks for this page's assignments. It is started before any of them is shown.
import { type Core, startCore } from "../../engine/core";

let core: Core | undefined;

export async function loadRules(): Promise<void> {
  core ??= await startCore();
}

export function rules(): Core {
  return core!;
}
