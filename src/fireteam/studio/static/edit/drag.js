// Dragging onto the tree, and where a thing goes for each spot.

import { addressOf, along } from "./selection.js";

/**
 * @typedef {import("./selection.js").Item} Item
 * @typedef {"before" | "after" | "into"} Side
 * @typedef {{condition: boolean, drop: (to: string, near: string) => void}} Load what is being dragged
 */

const UNFOLD_AFTER = 700; // milliseconds over a folded row

/**
 * The address that a condition, or a row, gets when it is put beside or into an item. "" if it cannot go there.
 * @param {Item} item @param {boolean} condition @param {Side} side
 */
export function destination({ node, test }, condition, side) {
  const { row } = node;
  if (condition && test) return along(test.address, side === "before" ? 0 : 1);
  if (condition && row.name) return `${row.address}:${row.trigger.length}`;
  if (condition) {
    const hasGoal = ["collection", "competence", "adopt"].includes(row.call.kind);
    return hasGoal ? `${row.call.definition}:${row.call.goal.length}` : "";
  }
  if (side === "into" || !node.parent) return `${row.call.definition}.0`;
  return along(addressOf({ node }), side === "before" ? 0 : 1);
}

export class Dragging {
  /** @param {import("./selection.js").Selection} selection */
  constructor(selection) {
    this.selection = selection;
    /** @type {Load | null} */
    this.load = null;
    /** @type {Element | undefined} */
    this.marked = undefined;
    this.since = 0;
    const { element } = selection.tree;
    element.addEventListener("dragenter", (event) => this.#over(event));
    element.addEventListener("dragover", (event) => this.#over(event));
    element.addEventListener("dragleave", () => this.marked?.removeAttribute("data-drop"));
    element.addEventListener("drop", (event) => {
      const spot = this.#spot(event);
      event.preventDefault();
      if (spot) this.load?.drop(spot.to, spot.item.node.key);
      this.#end();
    });
  }

  /** @param {DragEvent} event @param {Load} load */
  start(event, load) {
    this.load = load;
    event.dataTransfer?.setData("application/x-fireteam", "plan"); // Firefox drags nothing without data
    event.target?.addEventListener("dragend", () => this.#end(), { once: true });
  }

  #end() {
    this.marked?.removeAttribute("data-drop");
    this.load = null;
  }

  /** @param {DragEvent} event */
  #spot(event) {
    const item = this.selection.itemAt(event.target);
    if (!item?.node.view || !this.load) return null;
    const { node, test } = item;
    const { condition } = this.load;
    const chip = condition && test ? item.node.view.chips.get(test) : undefined;
    const element = chip ?? item.node.view.element;
    const box = element.getBoundingClientRect();
    const share = chip ? (event.clientX - box.left) / box.width : (event.clientY - box.top) / box.height;
    /** @type {Side} */
    let side = share < 0.5 ? "before" : "after";
    // Just under an unfolded row is the top of its own list.
    const inside =
      node.children.length > 0 && share > 0.3 && (share < 0.7 || this.selection.tree.isOpen(node));
    if (condition ? !chip : inside || !node.parent) side = "into";
    const to = destination(item, condition, side);
    return to ? { item, element, side, to } : null;
  }

  /** @param {DragEvent} event */
  #over(event) {
    const spot = this.#spot(event);
    this.marked?.removeAttribute("data-drop");
    if (spot?.element !== this.marked || spot?.side !== "into") this.since = event.timeStamp;
    this.marked = spot?.element;
    if (!spot) return;
    event.preventDefault();
    spot.element.setAttribute("data-drop", spot.side);
    if (event.timeStamp - this.since > UNFOLD_AFTER) this.selection.tree.setOpen(spot.item.node, true);
  }
}
