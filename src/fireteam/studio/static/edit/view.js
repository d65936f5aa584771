// The plan editor, or the list of plans if the address names none.

import { mountChooser } from "./chooser.js";
import { Draft } from "./draft.js";
import { mountEditor } from "./editor.js";

/** @type {import("../common/router.js").Mount} */
export async function mount(root, parameters, signal) {
  const [file, shipped] = [parameters.get("file") ?? "", parameters.get("shipped") ?? ""];
  if (!file && !shipped) return mountChooser(root, signal);
  const draft = await Draft.open(file, file ? "" : shipped);
  if (!signal.aborted) await mountEditor(root, draft, Number(parameters.get("line")), signal);
}
