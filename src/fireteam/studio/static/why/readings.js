// What a row's senses read, why it was passed over, and how its action went.

import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { spellValue } from "./format.js";

/** @typedef {import("./types.js").Step} Step */

const FAILED_TRIGGER = "its trigger does not hold";
/** @type {Record<string, string>} */
const TONES = { running: "good", running_once: "good", finished: "info", failed: "error" };

/**
 * Green is for a test that helps its trigger to hold, so under a `not` the colours change places.
 * @param {HTMLElement} chip @param {import("../plan/rows.js").Test} test @param {Step[]} steps
 */
export function showReadings(chip, test, steps) {
  const reads = steps.filter(
    ([kind, , line, column]) => kind === "read" && line === test.line && column === test.column,
  );
  let helps = reads.at(-1)?.[5] === "yes";
  for (
    let above = chip.closest(".plan-not");
    above;
    above = above.parentElement?.closest(".plan-not") ?? null
  )
    helps = !helps;
  chip.classList.toggle("holds", reads.length > 0 && helps);
  chip.classList.toggle("fails", reads.length > 0 && !helps);
  chip.classList.toggle("why-unread", !reads.length);
  chip.querySelector(".why-value")?.remove();
  const values = reads.map((read) => read[6]).filter((value, n, all) => !n || value !== all[n - 1]);
  const title = `It read ${values.map((value) => value ?? "nil").join(", then ")}`;
  if (reads.length)
    chip.append(h("span", { class: "why-value", title }, values.slice(-3).map(spellValue).join(", then ")));
}

/** @param {import("../plan/tree.js").NodeView} view @param {Step[]} steps */
export function showVerdict(view, steps) {
  const ran = steps.findLast(([kind]) => kind === "ran");
  const reasons = new Set(steps.filter(([kind]) => kind === "refused").map((step) => step[4]));
  const line = view.element.querySelector(".plan-line");
  line?.querySelectorAll(".why-verdict").forEach((each) => each.remove());
  if (ran) {
    reasons.delete(ran[5]);
    const look = { class: `why-verdict badge ${TONES[ran[5]] ?? ""}`, title: ran[4] };
    line?.append(h("span", look, ran[5].replace("_", " ")));
  }
  for (const reason of reasons) {
    const [tone, text] = reason === FAILED_TRIGGER ? ["", "trigger fails"] : ["warning", reason];
    const look = { class: `why-verdict why-refusal ${tone}`, title: `Refused: ${reason}` };
    line?.append(h("span", look, icon("close"), text));
  }
}
