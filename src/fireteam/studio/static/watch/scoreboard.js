// A row for each player: role, health, and what it has done so far.

import { fill, h, write } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { healthColor } from "./colors.js";
import { isFreeForAll, ranking } from "./score.js";
import { columnsOf, tallies } from "./tallies.js";
import { condition, plain, toned } from "./format.js";

/** @import { Seat } from "./records.js" */
/** @import { Session } from "./session.js" */
/** @import { Column, Tally } from "./tallies.js" */

/** @param {Session} session @param {Seat} seat @param {boolean} alone whether the player is a side @param {Column[]} columns */
function rowOf(session, seat, alone, columns) {
  const [role, flag, health] = [
    h("span", { class: "watch-role clip" }),
    h("span", { class: "watch-held" }, icon("flag")),
    h("i"),
  ];
  const figures = columns.map(({ key }) => h("span", { class: `watch-${key}` }));
  const onclick = () => session.select(session.selected === seat.id ? null : seat.id);
  const element = h(
    "button",
    { type: "button", class: "watch-player", "data-name": seat.name, style: toned(seat.side), onclick },
    h("span", { class: "watch-who" }, h("b", { class: "clip" }, seat.name), flag, role),
    h("span", { class: "watch-health" }, health),
    figures,
  );
  /** @param {Tally | undefined} tally */
  const update = (tally) => {
    const { frame, head } = session;
    const body = frame?.players.find((each) => each.id === seat.id);
    const carried = frame?.flags.find((each) => each.holder === seat.id);
    element.ariaPressed = String(session.selected === seat.id);
    element.classList.toggle("dead", !body);
    element.classList.toggle("untold", body?.health === 0);
    element.title = body ? `${condition(body)}, ${plain(body.weapon)}` : "Dead";
    flag.hidden = !body?.has_flag && !carried;
    flag.style.color = toned(carried?.side)["--tone"];
    health.style.width = `${Math.min(body?.health ?? 0, 100)}%`;
    health.style.background = healthColor(body?.health ?? 0);
    const score = frame?.player_scores[seat.id];
    const about = alone ? (head.teams[seat.side] ?? "") : session.role(seat.id) || plain(body?.weapon ?? "");
    write(role, score === undefined ? about : `score ${score}`);
    columns.forEach(({ key }, n) => {
      write(figures[n], tally?.[key] ?? 0);
      figures[n].classList.toggle("faint", !tally?.[key]);
    });
  };
  return { seat, element, update };
}

/** @param {Session} session @param {AbortSignal} signal */
export function scoreboard(session, signal) {
  const element = h("section", { class: "watch-board scroll", "aria-label": "Scoreboard" });
  /** @type {ReturnType<typeof rowOf>[]} */
  let rows = [];
  let seated = "";

  /** @param {string} title @param {string | null} side */
  function group(title, side) {
    const head = h(
      "header",
      {},
      h("h3", { class: "clip" }, title),
      h("span"),
      columnsOf(session).map(({ title, letter }) => h("abbr", { title }, letter)),
    );
    const own = rows.filter((row) => side === null || row.seat.side === side).map((row) => row.element);
    return (
      own.length > 0 &&
      h("div", { class: side ? "watch-team" : "watch-team everybody", style: toned(side) }, head, own)
    );
  }

  function update() {
    const { roster, teams } = session.head;
    const [alone, columns] = [isFreeForAll(session), columnsOf(session)];
    if (seated !== (seated = JSON.stringify([roster, columns]))) {
      element.style.setProperty("--columns", String(columns.length));
      rows = roster.map((seat) => rowOf(session, seat, alone, columns));
      fill(
        element,
        alone ? group("Free-for-all", null) : Object.keys(teams).map((side) => group(teams[side], side)),
      );
    }
    const [counts, ranks] = [tallies(session, session.time), ranking(session)];
    for (const row of rows) {
      row.update(counts.get(row.seat.id));
      if (alone) row.element.style.order = String(ranks.indexOf(row.seat.side));
    }
  }

  session.on(["tick", "select", "grow"], update, signal);
  update();
  return element;
}
