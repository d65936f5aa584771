// A plan drawn as a tree that folds and zooms. Its owner decorates the nodes and listens for clicks.

import { fill, h, iconButton } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { drawRow } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row @typedef {import("./rows.js").Test} Test */

/**
 * A row in its place. `key` outlasts edits to other rows. `view` is null until the row has been in sight.
 * @typedef {{row: Row, key: string, parent: PlanNode | null, children: PlanNode[], view: NodeView | null}} PlanNode
 * @typedef {{element: HTMLElement, gutter: HTMLElement, notes: HTMLElement, chips: Map<Test, HTMLElement>,
 *   below: HTMLElement}} NodeView
 */

const ROWS_AT_FIRST = 45; // levels are unfolded while no more than this many rows show
const ZOOMS = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5];

export class PlanTree {
  /**
   * `decorate` is called for each node that is drawn, and again at each `redecorate`.
   * @param {(node: PlanNode, view: NodeView) => void} [decorate]
   */
  constructor(decorate = () => {}) {
    this.decorate = decorate;
    this.element = h("div", { class: "plan-tree", role: "tree", tabindex: 0, "aria-label": "Plan" });
    /** All of them, in order of priority. @type {PlanNode[]} */
    this.nodes = [];
    /** @type {Map<string, boolean>} */
    this.unfolded = new Map();
    /** @type {Map<string, PlanNode[]>} */
    this.byPath = new Map();
    /** @type {WeakMap<Element, PlanNode>} */
    this.byElement = new WeakMap();
    this.zoom = 1;
    this.element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** Draw a plan, keeping the folds and the scroll of the one before. @param {import("./rows.js").Tree} tree */
  show(tree) {
    const { scrollTop } = this.element;
    this.nodes = [];
    this.byPath.clear();
    const roots = this.#adopt([tree.root, ...tree.unused], null);
    if (!this.unfolded.size) this.#unfoldFirstLevels(roots[0]);
    const [first, ...unused] = roots.map((node) => this.#draw(node));
    fill(this.element, first, unused.length > 0 && h("h3", {}, "Not used"), unused);
    this.element.scrollTop = scrollTop;
  }

  /**
   * The node that an event of the trace belongs to. Its line and column tell apart those of one path.
   * @param {string[]} path @param {number} [line] @param {number} [column] @returns {PlanNode | undefined}
   */
  find(path, line, column) {
    const found = this.byPath.get(path.join(" ")) ?? [];
    /** @param {{line: number, column: number, parts?: Test[]}} each @returns {boolean} */
    const here = (each) => (each.line === line && each.column === column) || !!each.parts?.some(here);
    return found.find(({ row }) => [row, row.call, ...row.trigger, ...row.call.goal].some(here)) ?? found[0];
  }

  /** The node whose row holds an event's target. @param {EventTarget | null} target */
  nodeAt(target) {
    const element = target instanceof Element && target.closest(".plan-row");
    return element ? this.byElement.get(element) : undefined;
  }

  /** @param {PlanNode} node */
  isOpen(node) {
    return node.children.length > 0 && (this.unfolded.get(node.key) ?? false);
  }

  /** The nodes that no fold hides. */
  visible() {
    /** @param {PlanNode} node @returns {PlanNode[]} */
    const walk = (node) => [node, ...(this.isOpen(node) ? node.children.flatMap(walk) : [])];
    return this.nodes.filter((node) => !node.parent).flatMap(walk);
  }

  /** @param {PlanNode} node @param {boolean} open */
  setOpen(node, open) {
    this.unfolded.set(node.key, open);
    if (!node.view || !node.children.length) return;
    const { element, below } = node.view;
    element.setAttribute("aria-expanded", String(open));
    below.hidden = !open;
    if (open && !below.firstChild)
      fill(
        below,
        node.children.map((child) => this.#draw(child)),
      );
  }

  /** Unfold everything, or fold all but the drives. @param {boolean} open */
  setAllOpen(open) {
    for (const node of this.nodes) this.setOpen(node, open || node === this.nodes[0]);
  }

  /** Unfold the way to a node. @param {PlanNode} node @param {boolean} [scroll] */
  reveal(node, scroll = true) {
    if (node.parent) {
      this.reveal(node.parent, false);
      this.setOpen(node.parent, true);
    }
    if (scroll) node.view?.element.scrollIntoView({ block: "nearest" });
  }

  redecorate() {
    for (const node of this.nodes) if (node.view) this.decorate(node, node.view);
  }

  /** @param {number} steps in, or out if negative */
  zoomBy(steps) {
    this.zoom = ZOOMS[ZOOMS.indexOf(this.zoom) + steps] ?? this.zoom;
    this.element.style.setProperty("--zoom", String(this.zoom));
  }

  /** Buttons that fold and zoom, for the owner's toolbar. */
  controls() {
    return [
      iconButton("fold", "Fold all", () => this.setAllOpen(false)),
      iconButton("unfold", "Unfold all", () => this.setAllOpen(true)),
      iconButton("zoomOut", "Zoom out", () => this.zoomBy(-1)),
      iconButton("zoomIn", "Zoom in", () => this.zoomBy(1)),
    ];
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(-Math.sign(event.deltaY));
  }

  /** @param {Row[]} rows @param {PlanNode | null} parent @returns {PlanNode[]} */
  #adopt(rows, parent) {
    /** @type {Map<string, number>} */
    const seen = new Map();
    return rows.map((row) => {
      const name = row.name || (row.path.at(-1) ?? "");
      seen.set(name, (seen.get(name) ?? 0) + 1);
      /** @type {PlanNode} */
      const node = {
        row,
        key: `${parent?.key ?? ""}/${name}#${seen.get(name)}`,
        parent,
        children: [],
        view: null,
      };
      this.nodes.push(node);
      for (const path of new Set([row.path.join(" "), row.call.path.join(" ")])) {
        if (!this.byPath.get(path)?.push(node)) this.byPath.set(path, [node]);
      }
      node.children = this.#adopt(row.children, node);
      return node;
    });
  }

  /** @param {PlanNode} root */
  #unfoldFirstLevels(root) {
    let shown = 1;
    for (let level = [root]; level.length;) {
      const next = level.flatMap((node) => node.children);
      shown += next.length;
      if (shown > ROWS_AT_FIRST && level[0] !== root) return;
      for (const node of level) this.unfolded.set(node.key, true);
      level = next;
    }
  }

  /** @param {PlanNode} node @returns {HTMLElement} */
  #draw(node) {
    const { row, children } = node;
    const onclick = (/** @type {Event} */ event) => {
      event.stopPropagation();
      this.setOpen(node, !this.isOpen(node));
    };
    const toggle = children.length
      ? h(
          "button",
          { class: "plan-fold", tabindex: -1, "aria-label": "Fold or unfold", onclick },
          icon("right"),
        )
      : h("span", { class: "plan-fold" });
    const chips = new Map();
    const line = drawRow(row, chips);
    if (children.length)
      line.querySelector(".plan-call")?.append(h("span", { class: "plan-count" }, children.length));
    const [gutter, notes] = [h("span", { class: "plan-gutter" }), h("div", { class: "plan-notes" })];
    const attributes = { class: "plan-row", role: "treeitem", "data-path": row.path.join(" ") };
    const element = h("div", attributes, toggle, h("div", { class: "grow" }, line, notes), gutter);
    const below = h("div", { class: "plan-below", role: "group", hidden: true });
    node.view = { element, gutter, notes, chips, below };
    this.byElement.set(element, node);
    this.decorate(node, node.view);
    if (children.length) this.setOpen(node, this.isOpen(node));
    return h("div", { class: "plan-node" }, element, below);
  }
}
