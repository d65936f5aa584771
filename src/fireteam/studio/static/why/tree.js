// One plan's tree, marked with what the plan did in one tick.

import { fill, h, iconButton } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { link } from "../common/router.js";
import { short } from "../plan/rows.js";
import { PlanTree } from "../plan/tree.js";
import { showReadings, showVerdict } from "./readings.js";
import { spellValue } from "./format.js";

/**
 * @typedef {import("../plan/tree.js").PlanNode} PlanNode @typedef {import("../plan/tree.js").NodeView} NodeView
 * @typedef {import("./types.js").Step} Step @typedef {import("./types.js").Place} Place
 */

/** @type {Record<string, string>} */
const ENDS = { idle: "Nothing is ready", goal: "Its goal holds", livelock: "Cut off in a loop" };

export class MarkedTree {
  /** The way to each action that is running. @type {Set<PlanNode>} */
  #lit = new Set();
  /** @type {Map<PlanNode, Step[]>} */
  #steps = new Map();
  /** What each row shows, so that a tick redraws only those that differ. @type {WeakMap<NodeView, string>} */
  #drawn = new WeakMap();
  /** @type {PlanNode | undefined} */
  #leaf;

  /** @param {import("./types.js").Plan} plan @param {import("./breakpoints.js").Breakpoints} breakpoints @param {() => void} choose */
  constructor(plan, breakpoints, choose) {
    this.plan = plan;
    this.breakpoints = breakpoints;
    this.tree = new PlanTree((node, view) => this.#decorate(node, view));
    if (plan.tree) this.tree.show({ ...plan.tree, unused: [] });
    else this.tree.element.append(h("p", { class: "notice warning" }, plan.trouble));
    this.trail = h("span", { class: "why-trail" });
    this.doing = h("span", { class: "why-doing" });
    const title = h("span", { class: "why-title clip" }, plan.title);
    this.card = h(
      "button",
      { class: "why-card", title: plan.name, onclick: choose },
      title,
      this.doing,
      this.trail,
    );
  }

  /** The editor's address, at the line of the running action. */
  get editAddress() {
    const line = String(this.#leaf?.row.line ?? 1);
    return this.plan.edit && link("edit", { ...this.plan.edit, line });
  }

  /**
   * @param {import("./types.js").Decision | undefined} decision if it was kept
   * @param {string[] | undefined} path to the running action, if the bot lives @param {boolean} follow
   */
  show(decision, path, follow) {
    const before = this.#leaf;
    this.#steps = new Map();
    /** @type {PlanNode[]} */
    const leaves = [];
    for (const step of decision?.steps ?? []) {
      const node = this.tree.find(step[1], step[2], step[3]);
      if (node) this.#steps.set(node, [...(this.#steps.get(node) ?? []), step]);
      if (node && step[5].startsWith("running")) leaves.push(node);
    }
    this.#leaf = leaves[0] ?? (path?.length ? this.tree.find(path) : undefined);
    this.#lit = new Set([this.#leaf, ...leaves].flatMap(ancestry));
    if (follow && this.#leaf !== before) for (const node of this.tree.nodes) this.#fold(node);
    this.tree.redecorate();
    this.#summarise(decision || path ? (ENDS[decision?.end ?? ""] ?? "Doing nothing") : "Not running");
    if (follow && this.#leaf !== before) this.scrollToAction();
  }

  /** Fold all but the active path. */
  refold() {
    for (const node of this.tree.nodes) this.#fold(node);
    this.scrollToAction();
  }

  /** To the last of the running actions, as far as the first stays in sight. */
  scrollToAction() {
    const box = this.tree.element;
    const rows = [...this.#lit].flatMap(({ view, children }) =>
      view && !children.some((child) => this.#lit.has(child)) ? view.element : [],
    );
    if (!rows[0]?.offsetParent) return;
    const [frame, places] = [box.getBoundingClientRect(), rows.map((row) => row.getBoundingClientRect())];
    const below = Math.max(...places.map(({ bottom }) => bottom)) - frame.bottom;
    const room = Math.min(...places.map(({ top }) => top)) - frame.top;
    box.scrollTop += Math.min(below + 44, room - 2); // the choices that were refused lie above it
  }

  /** @param {PlanNode} node */
  #fold(node) {
    const open = !node.parent || this.#lit.has(node);
    if (node.children.length && this.tree.isOpen(node) !== open) this.tree.setOpen(node, open);
  }

  /** @param {string} otherwise */
  #summarise(otherwise) {
    const leaf = this.#leaf;
    const names = ancestry(leaf).flatMap(({ row }) => row.name || []);
    this.card.classList.toggle("acting", !!leaf);
    fill(
      this.doing,
      leaf && icon("action"),
      h("span", { class: "clip" }, leaf ? short(leaf.row.call.name) : otherwise),
    );
    fill(this.trail, names.join(" › "));
  }

  /** @param {PlanNode} node @param {NodeView} view */
  #decorate(node, view) {
    const [steps, lit] = [this.#steps.get(node) ?? [], this.#lit.has(node)];
    /** @type {Place} */
    const place = [this.plan.name, node.row.path];
    const stops = this.breakpoints.has(place);
    const dim = !lit && !steps.length && !!node.parent && (this.#lit.size > 0 || this.#steps.size > 0);
    const state = JSON.stringify([steps, lit, stops, dim]);
    if (this.#drawn.get(view) === state) return;
    if (!this.#drawn.has(view)) {
      fill(view.gutter, node.parent && this.#controls(place));
      this.#spellOperands(node, view);
    }
    this.#drawn.set(view, state);
    view.element.classList.toggle("lit", lit);
    view.element.classList.toggle("dim", dim);
    view.gutter.querySelector(".why-breakpoint")?.setAttribute("aria-pressed", String(stops));
    for (const [test, chip] of view.chips) if (test.name) showReadings(chip, test, steps);
    showVerdict(view, steps);
  }

  /** Give the value of a plan-wide variable that a sense is compared with. @param {PlanNode} node @param {NodeView} view */
  #spellOperands(node, view) {
    const local = ancestry(node).flatMap(({ row }) => [...row.call.parameters, ...row.call.arguments]);
    for (const [{ operand }, chip] of view.chips) {
      const value = this.plan.variables[operand.slice(1)];
      if (operand.startsWith("$") && value !== undefined && !local.some(([key]) => key === operand))
        chip.append(h("span", { class: "plan-word" }, `(${spellValue(value)})`));
    }
  }

  /** @param {Place} place */
  #controls(place) {
    const jumps = h(
      "span",
      { class: "why-jumps" },
      iconButton("previous", "Jump to the last time this fired", () => this.breakpoints.jump(place, -1)),
      iconButton("next", "Jump to the next time this fires", () => this.breakpoints.jump(place, 1)),
    );
    const dot = iconButton("dot", "Breakpoint", () => this.breakpoints.toggle(place));
    dot.classList.add("why-breakpoint");
    return [jumps, dot];
  }
}

/** From the root down. @param {PlanNode | null | undefined} node @returns {PlanNode[]} */
const ancestry = (node) => (node ? [...ancestry(node.parent), node] : []);
