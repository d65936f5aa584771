// How values are written.

import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";

/** @param {import("./types.js").Value} value */
export function spellValue(value) {
  if (typeof value !== "number") return String(value ?? "nil");
  return String(Math.abs(value) >= 100 ? Math.round(value * 10) / 10 : Number(value.toPrecision(3)));
}

/** @param {string} what is missing */
export function needsDecisions(what) {
  const text = h("span", {}, `${what} are kept only by `, h("code", {}, "fireteam match --decisions"), ".");
  return h("p", { class: "why-hint" }, icon("info"), text);
}
