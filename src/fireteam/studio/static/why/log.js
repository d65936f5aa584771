// What bots have printed, and the traceback of one that failed.

import { get } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { sideColor } from "../watch/colors.js";
import { clock } from "../watch/format.js";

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
  element = h("div", { class: "why-log", role: "log" });
  #shown = "";

  /**
   * Of one bot or of all, up to a time or the end. Gives the roster.
   * @param {{file: string, player?: number, time?: number}} query @param {AbortSignal} signal
   * @returns {Promise<import("../watch/records.js").Seat[]>}
   */
  async show(query, signal) {
    /**
     * @type {{lines: {time: number, player: number, text: string}[], more: boolean,
     *   roster: import("../watch/records.js").Seat[], ending: import("../watch/records.js").Ending | null}}
     */
    const { lines, more, roster, ending } = await get("/api/why/log", query, signal);
    const state = JSON.stringify([query.player, lines.length, lines.at(-1), !!ending]);
    if (this.#shown === (this.#shown = state)) return roster;
    const rows = lines.map(({ time, player, text }) => {
      const seat = query.player === undefined && roster.find(({ id }) => id === player);
      const name = seat && h("span", { style: { color: sideColor(seat.side) } }, seat.name);
      return h(
        "div",
        { class: "why-line" },
        h("time", {}, clock(time, 2)),
        name,
        h("span", { class: "grow" }, text),
      );
    });
    const empty = `Nothing printed${query.time === undefined ? "" : " so far"}. What a bot prints appears here.`;
    const note = more
      ? `The last ${lines.length} lines. The table "log" of ft.Recording has them all.`
      : !lines.length && empty;
    fill(
      this.element,
      note && h("p", { class: "faint" }, note),
      rows,
      !!ending?.traceback && drawFailure(ending),
    );
    this.element.scrollTop = this.element.scrollHeight;
    return roster;
  }
}
