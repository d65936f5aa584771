// What a bot's Python code did on this tick, line by line, and how its journeys have gone.

import { get } from "../common/api.js";
import { fill, h, section } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { clock, plain, plural } from "../watch/format.js";
import { countUpTo } from "../watch/recording.js";
import { drawingsOverlay, TROUBLE_COLOR } from "./drawings.js";
import { needsDecisions, spellValue } from "./format.js";

/** @import { Moment, Value, Xyz } from "./types.js" */
/**
 * @typedef {[file: string, number: number, within: string, text: string]} Line
 * @typedef {{way: Line[], kind: string, text: string, result: Value, refusal: string}} Call
 * @typedef {{state: string, since: number, goal: string, place: Xyz | null}} Legs
 * @typedef {{kind: string, text: string, places: Xyz[], until: number | null}} Taboo
 * @typedef {{calls: Call[], omitted: number, legs: Legs, taboos: Taboo[]}} Code
 * @typedef {{time: number, event: string, goal: string, detail: string, place: Xyz | null}} Navigation
 */

const RECENT_EVENTS = 8;
/** @type {Record<string, string>} */
const TONES = { going: "info", arrived: "good", "gave up": "error", refused: "error", stuck: "warning" };
/** @type {Record<string, string>} */
const TABOO_REASONS = {
  place: "it got stuck on its way there",
  link: "it failed here twice",
  item: "it could not have it",
  own: "in tactics.taboo",
};

export class CallsTab {
  element = h("div", { class: "why-sheet why-calls" });
  /** @type {Moment | null} */
  #moment = null;
  /** @type {{player: number | null, until: number, events: Navigation[]}} */
  #history = { player: null, until: -1, events: [] };

  /** @param {import("../watch/session.js").Session} session @param {AbortSignal} signal */
  constructor(session, signal) {
    this.session = session;
    this.signal = signal;
    session.addOverlay((pen) => drawingsOverlay(pen, this.#moment, this.#history.events), signal);
  }

  /** The map and the timeline show the selected bot's doings, whichever tab is open.
   * @param {Moment | null} moment @param {number | null} player */
  async follow(moment, player) {
    const { session } = this;
    if (player !== this.#history.player) {
      this.#history = { player, until: -1, events: [] };
      session.setMarks("navigation", []);
    }
    if (moment && player !== null && session.head.decisions && moment.time > this.#history.until)
      await this.#readOn(player);
    if (this.#moment !== (this.#moment = moment)) session.redraw();
  }

  /** @param {number} player */
  async #readOn(player) {
    const [history, { file, end }] = [this.#history, this.session];
    /** @type {Navigation[]} */
    const events = await get("/api/why/navigation", { file, player, time: history.until }, this.signal);
    history.events = [...history.events.filter(({ time }) => time < history.until), ...events];
    history.until = end;
    const troubles = history.events.filter(({ event }) => event !== "arrived");
    const marks = troubles.map((each) => ({
      time: each.time,
      color: TROUBLE_COLOR,
      label: `${each.event}: ${describe(each)}`,
    }));
    this.session.setMarks("navigation", marks);
  }

  /** @param {Moment} moment */
  show({ code, mind, time }) {
    if (!this.session.head.decisions) return fill(this.element, needsDecisions("Calls, notes and drawings"));
    const events = this.#history.events;
    const recent = events.slice(0, countUpTo(events, time)).slice(-RECENT_EVENTS).reverse();
    const nothing = mind ? "This recording is from before Fireteam kept calls." : "A bot thinks only while it lives.";
    return fill(
      this.element,
      code ? [legs(code, time), section("This tick", listing(code))] : h("p", { class: "faint" }, nothing),
      !!code?.taboos.length &&
        section("Taboo", h("div", { class: "why-history" }, code.taboos.map((each) => taboo(each, time)))),
      recent.length > 0 &&
        section("Its journeys so far", h("div", { class: "why-history" }, recent.map(this.#event))),
    );
  }

  /** @param {Navigation} event */
  #event = (event) =>
    h(
      "button",
      // Not a click, which is lost if the list is drawn again between pressing and letting go.
      { type: "button", onpointerdown: () => this.session.seek(event.time), onclick: () => this.session.seek(event.time) },
      h("time", {}, clock(event.time, 2)),
      h("span", { class: `badge ${TONES[event.event] ?? ""}` }, event.event),
      h("span", { class: "grow" }, describe(event)),
    );
}

/** @param {Navigation} event */
const describe = ({ goal, detail }) => [goal, detail].filter(Boolean).join(" · ");

/** Why a bot has no destination. @param {Code} code */
export function whyNowhere({ calls, legs }) {
  const refusal = calls.findLast((call) => call.refusal)?.refusal;
  if (refusal) return `refused: ${refusal}`;
  return { idle: "no order", arrived: `arrived at ${legs.goal}` }[legs.state] ?? legs.state;
}

/** @param {Code} code @param {number} time */
function legs({ calls, legs: { state, since, goal, place } }, time) {
  const refused = calls.findLast((call) => call.refusal);
  const still = state !== "going" && state !== "steering";
  const [label, text] =
    refused && still
      ? ["refused", refused.refusal]
      : state === "idle"
        ? ["no order", "nothing has told it to move in this life"]
        : [state, goal || (place ? `(${place.join(", ")})` : "")];
  return h(
    "div",
    { class: "why-legs" },
    h("h3", {}, "Legs"),
    h("span", { class: `badge ${TONES[label] ?? ""}` }, label),
    h("span", { class: "grow" }, text),
    label !== "refused" && h("span", { class: "faint" }, `for ${(time - since).toFixed(1)} s`),
  );
}

/** Each call stands under its line, and each line under the one that led to it. @param {Code} code */
function listing({ calls, omitted }) {
  if (!calls.length) return h("p", { class: "faint" }, "Its code gave no order and noted nothing.");
  /** @type {Line[]} */
  let open = [];
  const rows = calls.flatMap((call) => {
    const shared = call.way.findIndex((line, depth) => String(line) !== String(open[depth]));
    const lines = shared < 0 ? [] : call.way.slice(shared).map((line, n) => source(line, shared + n));
    open = call.way;
    return [...lines, outcome(call)];
  });
  const more = omitted > 0 && h("p", { class: "faint" }, `${plural(omitted, "further call")} not kept.`);
  return h("div", { class: "why-code" }, rows, more);
}

/** @param {Line} line @param {number} depth */
function source([file, number, within, text], depth) {
  return h(
    "div",
    { class: "why-source", style: { "--depth": depth } },
    h("code", { class: "grow" }, text || `${within}(…)`),
    h("small", { class: "clip", title: `${file}:${number}, in ${within}` }, h("b", {}, within), ` ${file}:${number}`),
  );
}

/** @param {Call} call */
function outcome({ way, kind, text, result, refusal }) {
  const tone = result === true ? "good" : result === false ? "error" : "";
  const word = result === null ? "None" : result === true ? "True" : result === false ? "False" : spellValue(result);
  const hasResult = result !== null || kind === "question" || kind === "value";
  return h(
    "div",
    { class: "why-call", "data-kind": kind, style: { "--depth": way.length } },
    icon({ order: "action", question: "sense", fault: "warning" }[kind] ?? "pencil"),
    h("span", {}, text),
    hasResult && h("span", { class: `badge ${tone}` }, word),
    refusal && h("span", { class: "toned error" }, refusal),
  );
}

/** @param {Taboo} taboo @param {number} time */
function taboo({ kind, text, places, until }, time) {
  const where = places.map((place) => `(${place.join(", ")})`).join(" to ");
  return h(
    "div",
    {},
    h("time", {}, until === null ? "for ever" : `${Math.ceil(until - time)} s more`),
    h("span", { class: "grow" }, kind === "own" ? text : `${plain(text)} ${where}`),
    h("span", { class: "faint" }, TABOO_REASONS[kind]),
  );
}
