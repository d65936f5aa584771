// What a bot has told its body to do, and how it rates its weapons.

import { fill, h, section } from "../common/dom.js";
import { plain, plural } from "../watch/format.js";
import { whyNowhere } from "./calls.js";
import { needsDecisions, spellValue } from "./format.js";

/** @typedef {import("./types.js").Moment} Moment @typedef {import("./types.js").Mind} Mind */

export class OrdersTab {
  element = h("div", { class: "why-sheet" });

  /** @param {import("../watch/session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Moment} moment @param {number} player */
  show({ mind, beliefs, truth, code }, player) {
    const body = truth.players.find((each) => each.id === player);
    if (!mind || !body)
      return fill(this.element, h("p", { class: "faint" }, "A bot gives orders only while it lives."));
    const { destination, route } = mind;
    const way = destination && `(${destination.join(", ")}), by ${plural(route.length, "corner")}`;
    /** @type {[string, (string | null | undefined)[]][]} */
    const facts = [
      ["This tick", mind.orders],
      ["Standing", mind.standing],
      ["Going to", [way ?? (code && whyNowhere(code))]],
      ["Target", [this.session.seat(mind.target)?.name]],
      ["Radio reports", mind.reports],
    ];
    const lines = facts.map(([label, texts]) => {
      const chips = texts.filter(Boolean).map((text) => h("span", { class: "why-term" }, text));
      return [h("dt", {}, label), h("dd", {}, chips.length ? chips : h("span", { class: "faint" }, "none"))];
    });
    const ammo = Object.entries(mind.ammo).map(
      ([kind, count]) =>
        count > 0 &&
        h(
          "span",
          { class: "why-term" },
          `${plain(kind)} `,
          h("span", { class: "plan-value" }, count),
        ),
    );
    return fill(
      this.element,
      section("Orders", h("dl", { class: "why-facts" }, lines)),
      weapons(mind, beliefs?.weapon_scores ?? [], body.weapon),
      !beliefs && needsDecisions("The chooser's scores"),
      section("Ammunition", h("div", { class: "why-terms" }, ammo)),
    );
  }
}

/** The best first. @param {Mind} mind @param {import("./types.js").Beliefs["weapon_scores"]} scores @param {string} held */
function weapons(mind, scores, held) {
  /** @type {typeof scores} */
  const unrated = mind.weapons
    .filter((name) => !scores.some(([each]) => each === name))
    .map((name) => [name, false, null]);
  const sorted = scores.toSorted((a, b) => (b[2] ?? -1e30) - (a[2] ?? -1e30));
  const numbers = scores.flatMap(([, , score]) => score ?? []);
  const [low, high] = [Math.min(0, ...numbers), Math.max(0, ...numbers)];
  const rows = [...sorted, ...unrated].map(([name, secondary, score], rank, all) => {
    const width = `${(100 * ((score ?? low) - low)) / (high - low || 1)}%`;
    return h(
      "tr",
      { class: rank === 0 && score !== null && "why-best" },
      h(
        "td",
        { class: "clip" },
        plain(name),
        secondary && h("span", { class: "faint" }, " secondary"),
        " ",
        name === held &&
          all.findIndex(([each]) => each === name) === rank &&
          h("span", { class: "badge" }, "in hand"),
      ),
      h("td", {}, score !== null && h("div", { class: "why-bar" }, h("div", { style: { width } }))),
      h("td", { class: "number" }, score === null ? "" : spellValue(score)),
    );
  });
  const head = h(
    "tr",
    {},
    h("th", {}, h("h3", {}, "Weapons")),
    h("th", {}, numbers.length > 0 && "Score at its last choice"),
    h("th"),
  );
  return h("table", { class: "table why-weapons" }, h("thead", {}, head), h("tbody", {}, rows));
}
