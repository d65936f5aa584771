// Who played whom, and how it stands.

import { h } from "../common/dom.js";
import { sideColor } from "../watch/colors.js";

/** @param {Record<string, string>} teams @param {Record<string, number>} scores */
export function drawScore(teams, scores) {
  const sides = Object.keys(teams);
  /** @param {string} side */
  const name = (side) => h("span", { class: "clip", style: { color: sideColor(side) } }, teams[side]);
  if (sides.length === 2) {
    const score = h("b", {}, `${scores.red ?? 0} : ${scores.blue ?? 0}`);
    return h("div", { class: "home-score" }, name("red"), score, name("blue"));
  }
  const [best] = sides.toSorted((a, b) => scores[b] - scores[a]);
  const others = h("span", { class: "muted" }, `${sides.length} players, led by`);
  return h("div", { class: "home-score" }, others, name(best), h("b", {}, scores[best] ?? 0));
}
