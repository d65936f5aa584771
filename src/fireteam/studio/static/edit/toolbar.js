// The bar above the editor.

import { button, fill, h, iconButton, segmented } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { link, setTitle } from "../common/router.js";
import { keep, recall } from "../common/store.js";

/**
 * @param {HTMLElement} root @param {import("./commands.js").Commands} commands
 * @param {Record<"save" | "saveCopy" | "undo" | "redo", () => unknown>} file
 * @param {HTMLElement} matches what they say of the plan
 */
export function makeToolbar(root, commands, file, matches) {
  const { session, selection } = commands;
  const { draft } = session;
  const name = draft.file || `${draft.shipped}.lap`;
  const state = h("span", { class: "edit-state row" });
  const undo = iconButton("undo", "Undo", file.undo);
  const redo = iconButton("redo", "Redo", file.redo);
  const copy = iconButton("copy", "Copy", () => commands.copy());
  const paste = iconButton("paste", "Paste", () => commands.paste());
  const [edit, up, down, cut, remove] = [
    iconButton("pencil", "Edit the row", () => commands.edit()),
    iconButton("up", "Move up", () => commands.shift(-1)),
    iconButton("down", "Move down", () => commands.shift(1)),
    iconButton("cut", "Cut", () => commands.cut()),
    iconButton("trash", "Delete", () => commands.remove()),
  ];
  const divider = () => h("span", { class: "divider" });

  /** @param {string} layout */
  function lay(layout) {
    root.dataset.layout = layout;
    keep("edit layout", layout);
  }
  lay(recall("edit layout", "both"));

  const back = h("a", { class: "edit-back", href: link("edit") }, "Plans", icon("right"));
  /** @type {[string, string][]} */
  const layouts = [
    ["tree", "Tree"],
    ["both", "Both"],
    ["text", "Text"],
  ];
  const element = h(
    "div",
    { class: "toolbar edit-toolbar" },
    h("div", { class: "edit-title" }, back, h("h2", { class: "clip", title: name }, name), state, matches),
    h(
      "div",
      { class: "edit-tools" },
      [undo, redo, divider(), edit, up, down, divider(), cut, copy, paste, remove, divider()],
      selection.tree.controls(),
      divider(),
      segmented(layouts, root.dataset.layout ?? "", lay),
    ),
    divider(),
    button("Save a copy", file.saveCopy, { class: draft.file ? "quiet" : "primary" }),
    draft.file && button("Save", file.save, { icon: "save", class: "primary" }),
  );

  /** @param {string} trouble on disk, if any */
  function update(trouble) {
    const chosen = selection.keys.size > 0 && session.review.tree !== null;
    undo.disabled = !draft.past.length;
    redo.disabled = !draft.future.length;
    copy.disabled = !chosen;
    paste.disabled = !draft.file || !session.review.tree;
    for (const each of [edit, up, down, cut, remove]) each.disabled = !chosen || !draft.file;
    const badge = draft.shipped
      ? h("span", { class: "badge" }, icon("lock"), "Shipped, read-only")
      : h("span", { class: `badge ${draft.unsaved ? "warning" : ""}` }, draft.unsaved ? "Unsaved" : "Saved");
    fill(
      state,
      badge,
      trouble && h("span", { class: "badge error", title: trouble }, h("span", { class: "clip" }, trouble)),
    );
    setTitle(`${draft.unsaved ? "• " : ""}${name}`);
  }
  return { element, update };
}
