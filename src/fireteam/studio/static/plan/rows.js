// The rows of a plan as studio/plan_tree.py sends them, and how one is drawn.

import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";

/**
 * @typedef {[string, string][]} Arguments
 * @typedef {{address: string, text: string, line: number, column: number, name: string, arguments: Arguments,
 *   operator: string, operand: string, parts: Test[]}} Test
 * @typedef {{kind: string, name: string, arguments: Arguments, path: string[], line: number, column: number,
 *   definition: string, parameters: Arguments, goal: Test[], timeout: string}} Target
 * @typedef {{kind: string, address: string, name: string, path: string[], line: number, column: number,
 *   trigger: Test[], limit: string, call: Target, children: Row[]}} Row
 * @typedef {{root: Row, unused: Row[], variables: Arguments}} Tree
 */

/** A name without its package. @param {string} name */
export const short = (name) => name.slice(name.lastIndexOf(".") + 1);

/** @param {string} name @param {Arguments} given */
export function spellCall(name, given) {
  const parts = given.map(([key, value]) => (key.startsWith("$") ? `${key}=${value}` : value));
  return parts.length ? `${name}(${parts.join(", ")})` : name;
}

/** @param {Arguments} given */
function drawArguments(given) {
  return given.map(([key, value], index) => {
    const comma = index + 1 < given.length && h("span", { class: "plan-word" }, ",");
    const label = key.startsWith("$") && h("span", { class: "plan-key" }, `${key.slice(1)} `);
    return h("span", { class: "plan-value" }, label, value.replace(/^"(.+)"$/, "$1"), comma);
  });
}

/** @param {Test} test @param {Map<Test, HTMLElement>} chips @returns {HTMLElement} */
function drawTest(test, chips) {
  /** @param {string} word */
  const joint = (word) => h("span", { class: "plan-word" }, word);
  const chip = h("span", {
    class: test.name ? "plan-test" : "plan-logic",
    "data-test": test.address || null,
  });
  chip.classList.toggle("plan-not", !test.name && test.operator === "not");
  if (test.name) {
    const plain = !test.operator || (test.operator === "==" && test.operand === "true");
    chip.title = test.text;
    chip.append(test.name.startsWith("$") ? test.name : short(test.name), ...drawArguments(test.arguments));
    if (!plain) chip.append(joint(test.operator), ...drawArguments([["", test.operand]]));
  }
  test.parts.forEach((part, index) => {
    if (index || test.operator === "not") chip.append(joint(test.operator));
    chip.append(drawTest(part, chips));
  });
  chips.set(test, chip);
  return chip;
}

/**
 * One line: name, trigger, call and goal. The element of each test is put in `chips`.
 * @param {Row} row @param {Map<Test, HTMLElement>} chips
 */
export function drawRow(row, chips) {
  const { call } = row;
  /** @param {string} word @param {Test[]} tests */
  const clause = (word, tests) =>
    tests.map((test, index) =>
      h(
        "span",
        { class: "plan-clause" },
        h("span", { class: "plan-word" }, index ? "and" : word),
        drawTest(test, chips),
      ),
    );
  const limit = row.kind === "drive" ? `period ${row.limit.slice(1, -1)}` : `tries ${row.limit}`;
  const target = h(
    "span",
    { class: `plan-call plan-${call.kind}`, title: `${call.kind} ${spellCall(call.name, call.arguments)}` },
    icon(call.kind),
    short(call.name),
    drawArguments(call.arguments),
  );
  return h(
    "div",
    { class: "plan-line" },
    row.name && h("span", { class: "plan-name" }, row.name),
    clause("if", row.trigger),
    h("span", { class: "plan-then" }, row.name && icon("arrow"), target),
    clause("until", call.goal),
    row.limit && h("span", { class: "badge" }, limit),
    call.timeout && h("span", { class: "badge" }, `time-out ${call.timeout.slice(1, -1)}`),
  );
}
