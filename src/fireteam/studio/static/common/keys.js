// Keyboard shortcuts, and the help that lists those in force.

import { h } from "./dom.js";
import { dialog } from "./notices.js";

/**
 * Keys are written as "Space", "ArrowLeft", "f", "?" or "Mod+Alt+Shift+z", where Mod is Ctrl or Command.
 * One without `run` is only listed. One works in a text field only if it says `typing`.
 * @typedef {{keys: string[], does: string, run?: (event: KeyboardEvent) => unknown, typing?: boolean}} Shortcut
 */

/** @type {Set<{title: string, shortcuts: Shortcut[]}>} */
const groups = new Set();

/** @type {Record<string, string>} */
const CAPS = {
  Mod: /Mac/.test(navigator.userAgent) ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

/** Later groups win. @param {string} title @param {Shortcut[]} shortcuts @param {AbortSignal} [signal] ends them */
export function bindKeys(title, shortcuts, signal) {
  const group = { title, shortcuts };
  if (!signal?.aborted) groups.add(group);
  signal?.addEventListener("abort", () => groups.delete(group));
}

export function showShortcuts() {
  /** @param {string} keys */
  const caps = (keys) =>
    keys.split(/\+(?=.)/).map((key) => h("kbd", {}, CAPS[key] ?? key.replace(/^.$/, (c) => c.toUpperCase())));
  /** @param {Shortcut} each */
  const line = (each) =>
    h(
      "div",
      {},
      h("span", {}, each.does),
      each.keys.map((keys) => h("span", {}, caps(keys))),
    );
  const sections = [...groups]
    .reverse()
    .map((group) => h("section", {}, h("h3", {}, group.title), group.shortcuts.map(line)));
  dialog("Keyboard shortcuts", h("div", { class: "shortcuts" }, sections));
}

/** @param {KeyboardEvent} event */
function spell(event) {
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const shift = event.shiftKey && /^[a-z]/i.test(key); // a sign such as "?" has its Shift built in
  return `${event.ctrlKey || event.metaKey ? "Mod+" : ""}${event.altKey ? "Alt+" : ""}${shift ? "Shift+" : ""}${key}`;
}

bindKeys("Everywhere", [{ keys: ["?"], does: "Show these shortcuts", run: showShortcuts }]);

addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.defaultPrevented || !event.key || !(target instanceof Element)) return;
  if (document.querySelector("dialog[open]") || (event.key === "Enter" && target.matches("button, a")))
    return;
  const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range])");
  const pressed = spell(event);
  const shortcuts = [...groups].reverse().flatMap((group) => group.shortcuts);
  const found = shortcuts.find((each) => each.run && each.keys.includes(pressed) && (each.typing || !typing));
  if (!found) return;
  event.preventDefault();
  found.run?.(event);
});
