// A bot's plans side by side. Where the pane is narrow, a card sums up each and one tree shows.

import { fill, h, iconButton, onResize } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { nameOf } from "./breakpoints.js";
import { MarkedTree } from "./tree.js";

const COLUMN_WIDTH = 400; // pixels that a tree needs

export class PlansView {
  /** @type {MarkedTree[]} */
  columns = [];
  #chosen = 0;
  #follow = true;
  #cards = h("div", { class: "why-cards" });
  #trees = h("div", { class: "why-trees" });
  #stops = h("div", { class: "why-stop-list grow" });
  #edit = h("a", { class: "button quiet" }, icon("pencil"), "Edit plan");

  /** @param {import("./breakpoints.js").Breakpoints} breakpoints @param {AbortSignal} signal @param {Node | false} [hint] */
  constructor(breakpoints, signal, hint) {
    this.breakpoints = breakpoints;
    breakpoints.onchange = () => this.#listBreakpoints();
    const follow = iconButton("target", "Follow the active path", () => {
      follow.setAttribute("aria-pressed", String((this.#follow = !this.#follow)));
      if (this.#follow) for (const column of this.columns) column.refold();
    });
    follow.setAttribute("aria-pressed", "true");
    /** @param {string} name @param {string} label @param {(tree: MarkedTree["tree"]) => void} work */
    const forAll = (name, label, work) =>
      iconButton(name, label, () => (this.columns.forEach(({ tree }) => work(tree)), this.#findActions()));
    const unfold = forAll("unfold", "Unfold all", (tree) => {
      if (this.#follow) follow.click();
      tree.setAllOpen(true);
    });
    const zooms = [
      forAll("zoomOut", "Zoom out", (tree) => tree.zoomBy(-1)),
      forAll("zoomIn", "Zoom in", (tree) => tree.zoomBy(1)),
    ];
    const footer = h("footer", { class: "why-footer" }, this.#stops, follow, unfold, zooms, this.#edit);
    this.element = h("div", { class: "why-plans" }, this.#cards, hint, this.#trees, footer);
    onResize(this.element, () => this.#lay(), signal);
  }

  /** @param {import("./types.js").Plan[]} plans */
  setPlans(plans) {
    this.columns = plans.map((plan, n) => new MarkedTree(plan, this.breakpoints, () => this.choose(n)));
    fill(
      this.#cards,
      this.columns.map(({ card }) => card),
    );
    fill(
      this.#trees,
      this.columns.map(({ tree }) => tree.element),
    );
    this.choose(this.#chosen < plans.length ? this.#chosen : 0);
    this.breakpoints.watch(plans.map(({ name }) => name));
  }

  /** @param {number} index */
  choose(index) {
    this.#chosen = index;
    this.columns.forEach(({ card }, n) => card.setAttribute("aria-pressed", String(n === index)));
    this.#lay();
    this.#linkEditor();
  }

  /** @param {import("./types.js").Place} place */
  reveal([name, path]) {
    const index = this.columns.findIndex(({ plan }) => plan.name === name);
    this.choose(index);
    const { tree } = this.columns[index];
    const node = tree.find(path);
    if (node) tree.reveal(node);
  }

  /** @param {import("./types.js").Decision[]} decisions @param {string[][]} [paths] */
  show(decisions, paths) {
    this.columns.forEach((column, n) => {
      column.show(
        decisions.findLast(({ plan }) => plan === n),
        paths?.[n],
        this.#follow,
      );
    });
    this.#linkEditor();
  }

  #lay() {
    const wide = this.element.clientWidth >= COLUMN_WIDTH * this.columns.length;
    this.element.classList.toggle("wide", wide);
    this.columns.forEach(({ tree }, n) => (tree.element.hidden = !wide && n !== this.#chosen));
    this.#findActions(); // only now, since a tree's rows wrap anew when another joins it
  }

  #findActions() {
    if (this.#follow) for (const column of this.columns) column.scrollToAction();
  }

  #linkEditor() {
    const address = this.columns[this.#chosen]?.editAddress;
    this.#edit.hidden = !address;
    if (address) this.#edit.href = address;
  }

  #listBreakpoints() {
    const chips = this.breakpoints.list.map((place) =>
      h(
        "span",
        { class: "why-stop", title: place[1].join(" › ") },
        h("button", { onclick: () => this.reveal(place) }, nameOf(place)),
        iconButton("close", `Remove the breakpoint on ${nameOf(place)}`, () =>
          this.breakpoints.toggle(place),
        ),
      ),
    );
    const hint = h("span", { class: "faint clip" }, "Point at a row to break on it or jump to it");
    fill(this.#stops, chips.length ? chips : hint);
    for (const { tree } of this.columns) tree.redecorate();
  }
}
