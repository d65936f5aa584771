// What bots have printed, and the traceback of one that failed.

import { get } from "../common/api.js";
import { latest } from "../common/async.js";
import { button, fill, h } from "../common/dom.js";
import { sideColor } from "../watch/colors.js";
import { clock } from "../watch/format.js";

/** @import { Ending, Seat } from "../watch/records.js" */
/**
 * @typedef {{file: string, player?: number, time?: number}} Query
 * @typedef {{lines: {time: number, player: number, text: string}[], more: boolean, roster: Seat[],
 *   ending: Ending | null}} Page
 */

/** @param {{trouble: string, traceback: string}} failure */
export function drawFailure({ trouble, traceback }) {
  return h(
    "div",
    { class: "why-failure notice error", role: "alert" },
    h("strong", {}, trouble),
    traceback && h("pre", {}, traceback),
  );
}

export class LogView {
  #search = h("input", { type: "search", class: "grow", placeholder: "Search the log", "aria-label": "Search the log" });
  #lines = h("div", { class: "why-log", role: "log" });
  #follow = button("Back to the latest", () => this.#restart(), { class: "quiet" });
  #shown = "";
  /** @type {Query} */
  #query = { file: "" };
  /** @type {Seat[]} */
  roster = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    this.header = h("header", { class: "row" }, this.#search, this.#follow);
    this.element = h("div", { class: "why-logs" }, this.header, this.#lines);
    this.#search.oninput = () => this.#restart();
    this.#follow.hidden = true;
  }

  /** Of one bot or of all, up to a time or the end. Earlier lines that are being read stay put. @param {Query} query */
  show(query) {
    const same = query.player === this.#query.player;
    this.#query = query;
    return same ? this.#load() : this.#restart();
  }

  scrollToEnd() {
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }

  #restart() {
    this.#follow.hidden = true;
    this.#shown = "";
    return this.#load();
  }

  #load = latest(async () => {
    if (!this.#follow.hidden) return;
    const query = { ...this.#query, search: this.#search.value };
    /** @type {Page} */
    const page = await get("/api/why/log", query, this.signal);
    const { lines, ending } = page;
    const state = JSON.stringify([query.player, query.search, lines.length, lines.at(-1), !!ending]);
    if (!this.#follow.hidden || this.#shown === (this.#shown = state)) return;
    this.roster = page.roster;
    const empty = query.search
      ? "No line holds that."
      : `Nothing printed${query.time === undefined ? "" : " so far"}. What a bot prints appears here.`;
    fill(
      this.#lines,
      !lines.length && h("p", { class: "faint" }, empty),
      this.#draw(page, { ...query, time: lines.at(-1)?.time ?? 0, skip: 0 }),
      !!ending?.traceback && drawFailure(ending),
    );
    this.scrollToEnd();
  });

  /** Under a button that fetches the page before. @param {Page} page @param {Query & {skip: number}} query that gives it */
  #draw({ lines, more, roster }, query) {
    const rows = lines.map(({ time, player, text }) => {
      const seat = query.player === undefined && roster.find(({ id }) => id === player);
      const name = seat && h("span", { style: { color: sideColor(seat.side) } }, seat.name);
      const words = h("span", { class: "grow" }, text);
      return h("div", { class: "why-line" }, h("time", {}, clock(time, 2)), name, words);
    });
    const showEarlier = async () => {
      const before = { ...query, skip: query.skip + lines.length };
      this.#follow.hidden = false;
      earlier.disabled = true;
      const page = await get("/api/why/log", before, this.signal).finally(() => (earlier.disabled = false));
      const below = this.#lines.scrollHeight - this.#lines.scrollTop;
      earlier.replaceWith(...this.#draw(page, before));
      this.#lines.scrollTop = this.#lines.scrollHeight - below;
    };
    /** @type {HTMLButtonElement} */
    const earlier = button("Show earlier", showEarlier, { class: "quiet" });
    return more ? [earlier, ...rows] : rows;
  }
}
