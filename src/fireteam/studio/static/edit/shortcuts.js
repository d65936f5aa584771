// The editor's keys.

import { bindKeys } from "../common/keys.js";

/**
 * @param {import("./commands.js").Commands} commands
 * @param {Record<"save" | "saveCopy" | "undo" | "redo" | "search", () => unknown>} file
 * @param {AbortSignal} signal
 */
export function bindShortcuts(commands, file, signal) {
  const { selection } = commands;
  const { tree } = selection;

  /** @param {KeyboardEvent} event */
  const way = (event) => (event.key === "ArrowUp" ? -1 : 1);

  /** @param {KeyboardEvent} event */
  function fold(event) {
    const node = selection.current();
    const open = event.key === "ArrowRight";
    if (node?.parent && !open && !tree.isOpen(node)) selection.find([node.parent.row.address], node.key);
    else if (node) tree.setOpen(node, open);
  }

  function selectSiblings() {
    const parent = selection.current()?.parent ?? tree.nodes[0];
    selection.set(parent?.children.map((node) => ({ node })) ?? []);
  }

  bindKeys(
    "Tree",
    [
      {
        keys: ["ArrowUp", "ArrowDown"],
        does: "Select the next row",
        run: (event) => selection.step(way(event), false),
      },
      {
        keys: ["Shift+ArrowUp", "Shift+ArrowDown"],
        does: "Select more rows",
        run: (event) => selection.step(way(event), true),
      },
      { keys: ["Mod+Click", "Shift+Click"], does: "Select several" },
      { keys: ["Mod+a"], does: "Select the whole list", run: selectSiblings },
      { keys: ["Escape"], does: "Select nothing", run: () => selection.set([]) },
      { keys: ["ArrowLeft", "ArrowRight"], does: "Fold, unfold", run: fold },
      { keys: ["+", "=", "-"], does: "Zoom", run: (event) => tree.zoomBy(event.key === "-" ? -1 : 1) },
    ],
    signal,
  );
  bindKeys(
    "Editing",
    [
      { keys: ["Enter", "F2"], does: "Edit the row", run: () => commands.edit() },
      {
        keys: ["Alt+ArrowUp", "Alt+ArrowDown"],
        does: "Move up, down",
        run: (event) => commands.shift(way(event)),
      },
      { keys: ["Mod+c"], does: "Copy", run: () => commands.copy() },
      { keys: ["Mod+x"], does: "Cut", run: () => commands.cut() },
      { keys: ["Mod+v"], does: "Paste after the selection", run: () => commands.paste() },
      { keys: ["Delete", "Backspace"], does: "Delete", run: () => commands.remove() },
      { keys: ["Mod+z"], does: "Undo", run: file.undo, typing: true },
      { keys: ["Mod+Shift+z", "Mod+y"], does: "Redo", run: file.redo, typing: true },
      { keys: ["/"], does: "Search the palette", run: file.search },
      { keys: ["Mod+s"], does: "Save", run: file.save, typing: true },
      { keys: ["Mod+Shift+s"], does: "Save a copy", run: file.saveCopy, typing: true },
    ],
    signal,
  );
}
