// Save a draft without ever replacing, unasked, what somebody else wrote.

import { Refusal, get, post } from "../common/api.js";
import { field, h } from "../common/dom.js";
import { dialog, toast } from "../common/notices.js";
import { go } from "../common/router.js";

/** @typedef {import("./draft.js").Draft} Draft */

/**
 * Ask for a file's name until `write` takes it. Gives the name, or null.
 * @param {string} title @param {string} label @param {string} proposal @param {(file: string) => Promise<unknown>} write
 */
export async function askForName(title, label, proposal, write) {
  const input = h("input", { value: proposal, spellcheck: "false" });
  const file = () => input.value.trim().replace(/(\.lap)?$/i, (ending) => ending || ".lap");
  const body = field("File name", input, "In the folder that the studio opened.");
  const answer = dialog(title, body, [{ label, class: "primary", run: () => write(file()) }]);
  input.setSelectionRange(proposal.lastIndexOf("/") + 1, proposal.length - ".lap".length);
  return (await answer) && file();
}

/** @param {Draft} draft */
export async function saveCopy(draft) {
  const proposal = draft.file ? draft.file.replace(/\.lap$/i, "-copy.lap") : `${draft.shipped}.lap`;
  const write = (/** @type {string} */ file) =>
    post("/api/edit/save", { file, text: draft.text, like: draft.file });
  const file = await askForName("Save a copy", "Save", proposal, write);
  if (!file) return;
  draft.abandon();
  toast(`Saved ${file}`, "good");
  go("edit", { file });
}

/** Says whether the draft's own file was written. @param {Draft} draft */
export async function save(draft) {
  if (!draft.file) return saveCopy(draft).then(() => false);
  const { file, text } = draft;
  let written = false;

  /** @param {string | null} over */
  async function write(over) {
    const { stamp } = await post("/api/edit/save", { file, text, over });
    draft.markSaved({ text, stamp });
    written = true;
  }

  try {
    await write(draft.saved.stamp);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409)) throw error;
    const found = await get("/api/edit/stamp", { file });
    const why = `Something else has written ${file} since you opened it. If you load that, Undo brings your version back.`;
    const answer = await dialog("The file has changed on disk", h("p", {}, why), [
      { label: "Overwrite it", class: "danger", run: () => write(found) },
      { label: "Load from disk", run: () => draft.reload() },
      { label: "Save a copy" },
    ]);
    if (answer === "Save a copy") await saveCopy(draft);
  }
  return written;
}

/**
 * Take up a change on disk, unless there is unsaved work.
 * @param {Draft} draft @returns {Promise<string>} what the user should know, if anything
 */
export async function followDisk(draft) {
  const stamp = await get("/api/edit/stamp", { file: draft.file });
  if (stamp === draft.saved.stamp) return "";
  if (stamp === null) return "Deleted on disk";
  const found = await draft.read();
  if (found.text === draft.text) draft.markSaved(found);
  else if (draft.unsaved) return "Changed on disk";
  else draft.take(found);
  return "";
}
