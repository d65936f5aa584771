// Fields for calls and conditions, shaped by what each primitive declares. Each gives back a plan's text.

import { button, field, fill, h, iconButton, select } from "../common/dom.js";
import { short, spellCall } from "../plan/rows.js";

/**
 * @typedef {import("./session.js").Entry} Entry @typedef {import("./session.js").Values} Values
 * @typedef {import("../plan/rows.js").Arguments} Arguments
 * @typedef {{name: string, arguments: Arguments, operator: string, operand: string, parts: Condition[]}} Condition
 * @typedef {{entries: Entry[], variables: string[]}} Scope
 * @typedef {{element: HTMLElement, text: () => string}} Form
 */

const OPERATORS = ["==", "!=", "<", "<=", ">", ">="];
const LITERAL = /^(".*"|\$\S+|'\S+|true|false|nil|-?[\d.]+(e[+-]?\d+)?)$/i;
/** @type {Values} */
const ANYTHING = { listed: [], types: [], words: "" };

let lists = 0;

/** As the engine matches names. @param {string} name */
const fold = (name) => short(name).replace(/[$_-]/g, "").toLowerCase();

/** @param {string} name @returns {Condition} */
export const bare = (name) => ({ name, arguments: [], operator: "", operand: "", parts: [] });

/** Whether a sense is of use only with a comparison. @param {Entry | undefined} entry */
export const needsComparison = (entry) => !!entry?.returns?.words && !entry.returns.types.includes("bool");

/** @param {string} value @param {string[]} suggestions @param {Record<string, unknown>} attributes */
function suggesting(value, suggestions, attributes) {
  const id = `edit-list-${lists++}`;
  const input = h("input", { value, list: id, spellcheck: "false", autocomplete: "off", ...attributes });
  const options = h(
    "datalist",
    { id },
    suggestions.map((each) => h("option", { value: each })),
  );
  return { input, element: h("span", { class: "edit-input" }, input, options) };
}

/** @param {Values} values @param {string} value @param {string} blank what an empty field means @param {Scope} scope @param {string} label @returns {Form} */
function valueForm(values, value, blank, scope, label) {
  const listed = [
    ...values.listed.map((each) => each.text),
    ...(values.types.includes("bool") ? ["true", "false"] : []),
  ];
  if (listed.length && values.types.every((type) => type === "bool")) {
    const options = [...new Set([...listed, ...(value ? [value] : []), ...scope.variables])];
    const element = select(blank ? [["", blank], ...options] : options, value, { "aria-label": label });
    return { element, text: () => element.value };
  }
  const attributes = { placeholder: blank || values.words, "aria-label": label };
  const { input, element } = suggesting(value, [...listed, ...scope.variables], attributes);
  const text = () => {
    const typed = input.value.trim();
    const literal = values.types.join() === "str" ? /^["$]/.test(typed) : LITERAL.test(typed);
    const wantsString = !values.types.length || values.types.includes("str");
    return !typed || typed === value || literal || !wantsString ? typed : JSON.stringify(typed);
  };
  return { element, text };
}

/** @param {Entry | undefined} entry @param {Arguments} given @param {Scope} scope @param {boolean} fresh @returns {{element: HTMLElement, call: (name: string) => string}} */
function argumentsForm(entry, given, scope, fresh) {
  if (!entry || (entry.open && !entry.parameters.length)) {
    const value = spellCall("", given).slice(1, -1);
    const input = h("input", { value, placeholder: '"text", $name=2', spellcheck: "false" });
    const element = h("div", { class: "edit-arguments wide" }, field("arguments", input));
    return { element, call: (name) => (input.value.trim() ? `${name}(${input.value})` : name) };
  }
  const slots = entry.parameters.map((each, index) => {
    const at = given.findIndex(([key]) => key === String(index) || fold(key) === fold(each.name));
    // A variable of the same name may supply even a required one, so an existing call may go on without it.
    const blank = each.required ? (fresh || at >= 0 ? "" : "not given") : `default ${each.default}`;
    const form = valueForm(each.values, given[at]?.[1] ?? "", blank, scope, each.name);
    return {
      at,
      name: each.name,
      form,
      key: given[at]?.[0] ?? (each.required ? String(index) : `$${each.name}`),
    };
  });
  for (const [at, [key, value]] of given.entries()) {
    const name = key.replace("$", "");
    if (!slots.some((slot) => slot.at === at))
      slots.push({ at, name, key, form: valueForm(ANYTHING, value, "none", scope, name) });
  }
  /** @param {string} name */
  function call(name) {
    const place = (/** @type {{at: number}} */ slot) => (slot.at < 0 ? given.length : slot.at);
    const filled = slots.filter((slot) => slot.form.text()).sort((a, b) => place(a) - place(b));
    let positional = true;
    return spellCall(
      name,
      filled.map((slot, index) => {
        positional &&= slot.key === String(index);
        return [positional || slot.key.startsWith("$") ? slot.key : `$${slot.name}`, slot.form.text()];
      }),
    );
  }
  return {
    element: h(
      "div",
      { class: "edit-arguments" },
      slots.map((slot) => field(slot.name, slot.form.element)),
    ),
    call,
  };
}

/**
 * A name with the arguments that it takes.
 * @param {"sense" | "action"} role @param {{name: string, arguments: Arguments}} call @param {Scope} scope @param {boolean} fresh
 * @param {(entry: Entry | undefined, changed: boolean) => HTMLElement[]} [more] further fields for what is named
 * @returns {Form}
 */
export function callForm(role, call, scope, fresh, more = () => []) {
  const known = scope.entries.filter((entry) => (entry.kind === "sense") === (role === "sense"));
  /** @param {string} name */
  const lookUp = (name) =>
    known.find((entry) => entry.name === name) ??
    known.find((entry) => entry.kind === role && !name.startsWith("$") && fold(entry.name) === fold(name));
  const names = [...known.map((entry) => entry.name), ...(role === "sense" ? scope.variables : [])];
  const label = role === "sense" ? "sense" : "action or definition";
  const name = suggesting(call.name, names, { class: `edit-${role}-name`, "aria-label": label });
  const [rest, help] = [h("div", { class: "edit-rest" }), h("p", { class: "faint" })];
  let entry = lookUp(call.name);
  let given = argumentsForm(entry, call.arguments, scope, fresh);

  /** @param {boolean} changed */
  function draw(changed) {
    fill(rest, call.name || changed ? [given.element, ...more(entry, changed)] : []);
    help.textContent = entry?.help.split("\n\n")[0].replaceAll("`", "") ?? "";
  }
  name.input.addEventListener("input", () => {
    const named = lookUp(name.input.value.trim());
    if (named === entry && rest.firstChild) return;
    entry = named;
    const same = entry === lookUp(call.name);
    given = argumentsForm(entry, same || !entry ? call.arguments : [], scope, fresh || !same);
    draw(!same || !call.name);
  });
  draw(false);
  const element = h("div", { class: "edit-call" }, h("div", {}, field(label, name.element), rest), help);
  return { element, text: () => given.call(name.input.value.trim()) };
}

/** @param {Condition} test @param {Scope} scope @param {boolean} fresh @returns {Form} */
export function conditionForm(test, scope, fresh) {
  if (!test.name && test.parts.length) return logicForm(test, scope);
  let comparison = () => "";
  const call = callForm("sense", test, scope, fresh, (entry, changed) => {
    const first = (fresh || changed) && needsComparison(entry);
    const numeric = entry?.returns?.types.some((type) => type !== "str");
    const start = first ? (numeric ? "<" : "==") : changed && entry ? "" : test.operator;
    const operator = select([["", "is true"], ...OPERATORS], start, { "aria-label": "comparison" });
    const operand = valueForm(
      entry?.returns ?? ANYTHING,
      changed && entry ? "" : test.operand,
      "",
      scope,
      "value",
    );
    const value = field("value", operand.element);
    (operator.onchange = () => (value.hidden = !operator.value))();
    comparison = () => (operator.value ? ` ${operand.text()} ${operator.value}` : "");
    return [field("comparison", operator), value];
  });
  return { element: call.element, text: () => (call.text() ? `(${call.text()}${comparison()})` : "") };
}

/** @param {Condition} test @param {Scope} scope @returns {Form} */
function logicForm(test, scope) {
  /** @type {[string, string][]} */
  const kinds = [
    ["or", "any of these"],
    ["and", "all of these"],
    ["not", "none of these"],
  ];
  const operator = select(kinds, test.operator, { "aria-label": "logic" });
  const parts = conditionsForm(test.parts, scope);
  const text = () => {
    const all = parts.texts();
    const inner = operator.value === "not" && all.length > 1 ? `(or ${all.join(" ")})` : all.join(" ");
    return all.length ? `(${operator.value} ${inner})` : "";
  };
  return { element: h("div", { class: "edit-logic" }, operator, parts.element), text };
}

/** A trigger, a goal, or the parts of an `or`. @param {Condition[]} tests @param {Scope} scope */
export function conditionsForm(tests, scope) {
  /** @type {Set<Form>} */
  const forms = new Set();
  const list = h("div", { class: "edit-conditions" });

  /** @param {Condition} test @param {boolean} fresh */
  function add(test, fresh) {
    const form = conditionForm(test, scope, fresh);
    const remove = iconButton("close", "Remove this condition", () => forms.delete(form) && line.remove());
    const line = h("div", { class: "edit-condition" }, form.element, remove);
    forms.add(form);
    list.append(line);
    if (fresh) line.querySelector("input")?.focus();
  }
  tests.forEach((test) => add(test, false));
  const look = { icon: "plus", class: "quiet" };
  const adders = h(
    "div",
    { class: "row" },
    button("Condition", () => add(bare(""), true), look),
    button("Any of", () => add({ ...bare(""), operator: "or", parts: [bare(""), bare("")] }, true), look),
    button("Not", () => add({ ...bare(""), operator: "not", parts: [bare("")] }, true), look),
  );
  const texts = () => [...forms].map((form) => form.text()).filter(Boolean);
  return { element: h("div", {}, list, adders), texts };
}
