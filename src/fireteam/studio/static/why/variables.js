// The plans' variables. In a running match they can be changed.

import { fill, h, iconButton, section } from "../common/dom.js";
import { icon } from "../common/icons.js";

/** @typedef {import("./types.js").Value} Value */

export class VariablesView {
  element = h("div", { class: "why-sheet" });
  #shown = "";

  /**
   * @param {import("./types.js").Plan[]} plans @param {string} hint
   * @param {{values: Record<string, Value>[], set: (name: string, value: string | null) => void, answers: number}} [live]
   */
  show(plans, hint, live) {
    const state = JSON.stringify([
      plans.map(({ name, variables, tree }) => [name, !live && variables, tree?.variables]),
      hint,
      live,
    ]);
    if (this.#shown === (this.#shown = state)) return;
    const focused = this.element.querySelector(":focus")?.getAttribute("name");
    const sections = plans.map((plan, n) => {
      const defaults = new Map(plan.tree?.variables);
      const lines = Object.entries(live?.values[n] ?? plan.variables).map(([name, value]) => {
        const usual = defaults.get(`$${name}`)?.replace(/^"(.*)"$/s, "$1") ?? "";
        const changed =
          typeof value === "number" ? Number(usual) !== value : usual !== String(value ?? "nil");
        const label = h(
          "span",
          { class: "clip grow", title: name },
          name,
          changed && h("small", {}, ` default ${usual}`),
        );
        const reset = changed && live && iconButton("undo", `Reset ${name}`, () => live.set(name, null));
        return h("div", { class: changed && "changed" }, label, reset, control(name, value, live?.set));
      });
      return lines.length > 0 && section(plan.title, h("div", { class: "why-variables" }, lines));
    });
    const text = sections.some(Boolean) ? hint : "These plans declare no variables.";
    fill(this.element, h("p", { class: "why-hint" }, icon("info"), text), sections);
    [...this.element.querySelectorAll("input")].find((each) => each.name === focused)?.focus();
  }
}

/** @param {string} name @param {Value} value @param {(name: string, value: string) => void} [set] */
function control(name, value, set) {
  const truth = typeof value === "boolean";
  const look = truth
    ? { type: "checkbox", checked: value }
    : { value: String(value ?? "nil"), spellcheck: "false" };
  const input = h("input", { ...look, name, "aria-label": name, disabled: !set });
  // Redrawing a field that is being typed in counts as a change too.
  input.onchange = () =>
    queueMicrotask(() => input.isConnected && set?.(name, truth ? String(input.checked) : input.value));
  return input;
}
