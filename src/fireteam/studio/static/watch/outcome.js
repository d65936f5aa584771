// How the match ended, and what each player did in it.

import { fill, h, iconButton } from "../common/dom.js";
import { clock, toned } from "./format.js";
import { isFreeForAll, ranking } from "./score.js";
import { columnsOf, tallies } from "./tallies.js";

/** @import { Seat } from "./records.js" */
/** @import { Session } from "./session.js" */

/** Shown at the end of the recording. @param {Session} session @param {AbortSignal} signal */
export function outcome(session, signal) {
  const element = h("div", { class: "watch-outcome", role: "status", hidden: true });
  const close = iconButton("close", "Close the summary", () => (element.hidden = true));
  let shown = "";
  const update = () => {
    const over = session.time >= session.end && !session.live && !session.recording.excerpt?.cut;
    const state = over ? String([session.frame?.time, !!session.ending]) : ""; // the last tick may load late
    if (state === shown) return;
    shown = state;
    element.hidden = !over;
    if (!over) return;
    /** @type {string[]} */
    const warnings = session.ending?.result?.warnings ?? [];
    const notes = warnings.map((text) => h("p", { class: "notice warning" }, text));
    fill(element, close, verdict(session), summary(session), notes);
  };
  session.on(["time", "tick", "grow"], update, signal);
  return element;
}

/** @param {Session} session */
function verdict(session) {
  const { result, trouble = "", traceback = "" } = session.ending ?? {};
  if (!result) {
    const why = trouble || "The file ends before the match does: it was cut short, or its match was killed.";
    return [
      h("h2", {}, `The ${session.ending ? "match stopped" : "recording ends"} at ${clock(session.end)}`),
      why !== "the match was stopped" && h("p", { class: "muted" }, why),
      traceback && h("pre", {}, traceback),
    ];
  }
  const { winner } = result;
  const look = { class: "toned", style: toned(winner) };
  const name = h("span", look, `${session.head.teams[winner] ?? ""} (${winner})`);
  return [h("h3", {}, `Final, after ${clock(session.end)}`), h("h2", {}, winner ? [name, " wins"] : "A draw")];
}

/** The leading side first, with its totals above its players. @param {Session} session */
function summary(session) {
  const { head, frame } = session;
  const [columns, counts] = [columnsOf(session), tallies(session, Infinity)];
  /** Only a finished match has them. @type {{name: string, shots: number, hits: number}[]} */
  const results = session.ending?.result?.players ?? [];
  const scores = session.ending?.result?.score ?? frame?.scores ?? {};

  /** @param {Seat[]} seats */
  function figures(seats) {
    const own = results.filter(({ name }) => seats.some((seat) => seat.name === name));
    const [shots, hits] = [sum(own.map((each) => each.shots)), sum(own.map((each) => each.hits))];
    return [
      ...columns.map(({ key }) => sum(seats.map(({ id }) => counts.get(id)?.[key] ?? 0))),
      ...(results.length ? [shots ? `${Math.round((100 * hits) / shots)}%` : "–"] : []),
    ];
  }

  /** @param {string} name @param {number | undefined} score @param {Seat[]} seats */
  const cells = (name, score, seats) => [
    h("th", { scope: "row", class: "clip", title: name }, name),
    [score ?? "", ...figures(seats)].map((figure) => h("td", { class: figure === 0 && "faint" }, figure)),
  ];
  const sides = ranking(session).map((side) => {
    const seats = head.roster.filter((seat) => seat.side === side);
    const alone = isFreeForAll(session) && seats.length === 1;
    const name = [alone && seats[0].name, head.teams[side] ?? side].filter(Boolean).join(" · ");
    const players = seats.map((seat) => h("tr", {}, cells(seat.name, frame?.player_scores[seat.id], [seat])));
    const total = h("tr", { class: "watch-total" }, cells(name, Math.floor(scores[side] ?? 0), seats));
    return seats.length > 0 && h("tbody", { style: toned(side) }, total, !alone && players);
  });
  const titles = ["", "Score", ...columns.map(({ title }) => title), ...(results.length ? ["Shots that hit"] : [])];
  const headings = titles.map((title) => h("th", { scope: "col" }, title));
  return h("table", { class: "watch-summary" }, h("thead", {}, h("tr", {}, headings)), sides);
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
