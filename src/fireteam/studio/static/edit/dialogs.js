// The dialogs that add and change nodes. Each hands its edits to `apply`, and stays open if they are refused.

import { field, h, section } from "../common/dom.js";
import { dialog } from "../common/notices.js";
import { short, spellCall } from "../plan/rows.js";
import { bare, callForm, conditionForm, conditionsForm, needsComparison } from "./forms.js";

/** @typedef {import("./forms.js").Scope} Scope @typedef {(edits: object[]) => Promise<void>} Apply */

/** @param {import("../plan/rows.js").Row} row @param {Scope} scope @param {Apply} apply */
export function editRow(row, scope, apply) {
  const { address, call } = row;
  /** @type {HTMLElement[]} */
  const parts = [];
  /** What each field would change, if it is not as it was. @type {(() => object | false)[]} */
  const changes = [];

  /** @param {string} label @param {string} value @param {(text: string) => object} edit @param {string} [placeholder] */
  function line(label, value, edit, placeholder) {
    const input = h("input", { value, placeholder, spellcheck: "false" });
    changes.push(() => input.value.trim() !== value && edit(input.value.trim()));
    return field(label, input);
  }

  /** @param {string} owner @param {import("../plan/rows.js").Test[]} tests */
  function conditions(owner, tests) {
    const form = conditionsForm(tests, scope);
    changes.push(() => ({ do: "setconditions", address: owner, conditions: form.texts() }));
    return form.element;
  }

  if (row.name) {
    /** @param {string} text */
    const limit = (text) => ({ do: "setlimit", address, limit: text });
    const fields = [
      line("Name", row.name, (name) => ({ do: "rename", address, name })),
      row.kind === "drive"
        ? line("Period", row.limit.slice(1, -1), limit, "such as: seconds 2")
        : line("Tries", row.limit, limit, "no limit"),
    ];
    parts.push(
      h("div", { class: "edit-pair" }, fields),
      section("If all of these hold", conditions(address, row.trigger)),
    );
  }
  if (row.kind !== "definition") {
    const form = callForm("action", call, scope, false);
    const old = spellCall(call.name, call.arguments);
    changes.push(() => form.text() !== old && { do: "setcall", address, call: form.text() });
    parts.push(section(row.name ? "Then do" : "Do", form.element));
  }
  if (call.definition) {
    const name = line(`Name of the ${call.kind}`, call.name, (name) => ({
      do: "rename",
      address: call.definition,
      name,
    }));
    const hasGoal = !["pattern", "parallel"].includes(call.kind);
    const goal = hasGoal && [
      h("span", { class: "muted" }, "Its goal: it ends when all of these hold"),
      conditions(call.definition, call.goal),
    ];
    const title = row.kind === "definition" ? `The ${call.kind}` : `The ${call.kind}, wherever it is used`;
    const open = row.kind === "definition" || call.goal.length > 0;
    parts.push(
      h(
        "details",
        { open },
        h("summary", {}, title),
        h("section", {}, h("div", { class: "edit-pair" }, name), goal),
      ),
    );
  }
  const run = () => apply(changes.flatMap((change) => change() || []));
  const title = `Edit ${row.kind === "definition" ? call.kind : row.kind} ${row.name || short(call.name)}`;
  return dialog(title, h("div", { class: "edit-form" }, parts), [{ label: "Apply", class: "primary", run }]);
}

/**
 * Put an entry of the palette at `to`, asking first for whatever it cannot do without.
 * @param {import("./session.js").Entry} entry @param {string} to @param {Scope} scope @param {Apply} apply
 */
export function addEntry(entry, to, scope, apply) {
  if (!entry.name) {
    const input = h("input", { spellcheck: "false" });
    const run = () => apply([{ do: "define", to, kind: entry.kind, name: input.value.trim() }]);
    return dialog(`New ${entry.kind}`, field("Name", input, entry.help), [
      { label: "Add", class: "primary", run },
    ]);
  }
  const sense = entry.kind === "sense";
  const form = sense
    ? conditionForm(bare(entry.name), scope, true)
    : callForm("action", bare(entry.name), scope, true);
  const run = () =>
    apply([
      { do: "insert", to, clip: { pieces: [{ kind: sense ? "condition" : "call", code: form.text() }] } },
    ]);
  if (!entry.parameters.some((each) => each.required) && !needsComparison(entry)) return run();
  const body = h("div", { class: "edit-form" }, form.element);
  const answer = dialog(`Add ${short(entry.name)}`, body, [{ label: "Add", class: "primary", run }]);
  /** @type {HTMLElement | null} */ (
    body.querySelector(".edit-rest :is(input, select):not([aria-label=comparison])")
  )?.focus();
  return answer;
}
