// The checker's findings: as a list, and in place in the tree.

import { fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { keep, recall } from "../common/store.js";
import { plural } from "../watch/format.js";

/** @typedef {import("./session.js").Finding} Finding @typedef {import("../plan/tree.js").PlanNode} PlanNode */

/** @param {Finding[]} findings @param {string} severity */
function tally(findings, severity) {
  const count = findings.filter((each) => each.severity === severity).length;
  return (
    count > 0 &&
    h("span", { class: `badge ${severity}` }, icon(severity), plural(count, severity))
  );
}

export class Findings {
  /** @param {(finding: Finding) => void} visit */
  constructor(visit) {
    this.visit = visit;
    this.summary = h("summary");
    this.list = h("div", { class: "scroll" });
    this.element = h(
      "details",
      { class: "edit-findings", open: recall("findings open", false) },
      this.summary,
      this.list,
    );
    this.element.addEventListener("toggle", () => keep("findings open", this.element.open));
    /** @type {Map<string, Finding[]>} */
    this.byAddress = new Map();
  }

  /** @param {Finding[]} findings */
  show(findings) {
    this.byAddress = new Map();
    for (const each of findings)
      this.byAddress.set(each.address, [...(this.byAddress.get(each.address) ?? []), each]);
    this.byAddress.delete("");
    const clean = !findings.length && h("span", { class: "good toned" }, icon("check"), " No problems found");
    fill(
      this.summary,
      h("h3", {}, "Checker"),
      tally(findings, "error"),
      tally(findings, "warning"),
      clean,
      findings.length > 0 && icon("down"),
    );
    fill(
      this.list,
      findings.map((each) => {
        const attributes = { type: "button", class: each.severity, onclick: () => this.visit(each) };
        return h(
          "button",
          attributes,
          icon(each.severity),
          h("span", { class: "faint" }, `line ${each.line}`),
          h("span", {}, each.message),
        );
      }),
    );
  }

  /** @param {PlanNode} node */
  #of({ row }) {
    const tests = [...row.trigger, ...row.call.goal].map((test) => test.address);
    return [...new Set([row.address, row.call.definition, ...tests])].flatMap(
      (address) => this.byAddress.get(address) ?? [],
    );
  }

  /** The worst of what a fold would hide. @param {PlanNode} node @returns {string} */
  #below(node) {
    const found = node.children.flatMap((child) => [
      ...this.#of(child).map((each) => each.severity),
      this.#below(child),
    ]);
    return ["error", "warning"].find((severity) => found.includes(severity)) ?? "";
  }

  /** @param {PlanNode} node @param {import("../plan/tree.js").NodeView} view */
  decorate(node, view) {
    fill(
      view.notes,
      this.#of(node).map((each) =>
        h("p", { class: `toned ${each.severity}` }, icon(each.severity), each.message),
      ),
    );
    for (const [test, chip] of view.chips)
      chip.setAttribute("data-finding", this.byAddress.get(test.address)?.[0].severity ?? "");
    const below = this.#below(node);
    fill(
      view.gutter,
      below && h("span", { class: `toned ${below}`, title: `There are ${below}s inside` }, icon(below)),
    );
  }
}
