// The recordings and reports under the folder.

import { get } from "../common/api.js";
import { button, emptyState, fill, h, iconButton, segmented, select } from "../common/dom.js";
import { dialog } from "../common/notices.js";
import { link } from "../common/router.js";
import { latest } from "../why/latest.js";
import { isRunning } from "../why/live.js";
import { LogView } from "../why/log.js";
import { clock } from "../watch/format.js";
import { drawScore } from "./score.js";

/**
 * @typedef {{file: string, modified: number, damage?: string, teams: Record<string, string>, map: string,
 *   caption: {mode: string, world: string}, seconds: number, scores: Record<string, number>,
 *   decisions: boolean, trouble: string}} Recording
 * @typedef {{file: string, modified: number, title: string, subtitle: string, lead: string}} Report
 */

let shelf = "recordings"; // kept, for coming back from a report

export class Results {
  #list = h("div", { class: "home-list" });
  #search = h("input", { type: "search", placeholder: "Search names", "aria-label": "Search" });

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    /** @type {[string, string][]} */
    const shelves = [
      ["recordings", "Recordings"],
      ["reports", "Reports"],
      ["traces", "Traces"],
    ];
    const tabs = segmented(shelves, shelf, (chosen) => ((shelf = chosen), this.load()));
    this.#search.oninput = this.load;
    addEventListener("focus", this.load, { signal });
    this.element = h("section", { class: "home-library" }, h("header", {}, tabs, this.#search), this.#list);
    this.load();
  }

  load = latest(async () => {
    const search = this.#search.value.trim().toLowerCase();
    const rows = await (shelf === "recordings"
      ? this.#recordings(search, 0)
      : shelf === "reports"
        ? this.#reports(search)
        : this.#traces(search));
    const empty = search ? emptyState("search", "Nothing by that name", "") : emptyState(...EMPTY[shelf]);
    const text = rows.map((row) => row.textContent).join("");
    if (!text || text !== this.#list.textContent) fill(this.#list, rows.length ? rows : empty); // or a click is lost
  });

  /** @param {string} search @param {number} start @returns {Promise<HTMLElement[]>} */
  async #recordings(search, start) {
    /** @type {[{count: number, rows: Recording[]}, import("../why/types.js").Status[]]} */
    const [{ count, rows }, matches] = await Promise.all([
      get("/api/run/recordings", { search, start }, this.signal),
      get("/api/run/matches", {}, this.signal),
    ]);
    const running = matches.filter(isRunning).map(({ file }) => file);
    const drawn = rows.filter(({ file }) => !running.includes(file)).map((row) => this.#recording(row));
    const next = start + rows.length;
    const more = button(
      `Show more of the ${count}`,
      async () => {
        more.disabled = true;
        more.replaceWith(...(await this.#recordings(search, next)));
      },
      { class: "quiet" },
    );
    return next < count ? [...drawn, more] : drawn;
  }

  /** @param {Recording} recording */
  #recording({ file, modified, damage, teams, scores, map, caption, seconds, decisions, trouble }) {
    if (damage)
      return entry(link("watch", { file }), file, modified, h("span", { class: "toned error" }, damage));
    const stopped = trouble === "the match was stopped";
    const badges = [
      !!trouble &&
        h(
          "span",
          { class: `badge ${stopped || trouble === "unfinished" ? "" : "error"}`, title: trouble },
          stopped ? "stopped" : trouble === "unfinished" ? trouble : "failed",
        ),
      decisions &&
        h(
          "span",
          { class: "badge", title: "It holds every sense's value, belief and weapon score" },
          "decisions",
        ),
    ];
    const about = [caption.mode, map, caption.world, clock(seconds)].filter(Boolean).join(" · ");
    const row = entry(
      link("watch", { file }),
      file,
      modified,
      h("div", { class: "row" }, drawScore(teams, scores), badges),
      h("span", { class: "muted clip" }, about),
    );
    row.append(iconButton("list", `Log of ${file}`, () => this.#showLog(file)));
    return row;
  }

  /** @param {string} search */
  async #reports(search) {
    /** @type {Report[]} */
    const reports = await get("/api/run/reports", {}, this.signal);
    return reports
      .filter(({ file, title }) => `${file} ${title}`.toLowerCase().includes(search))
      .map(({ file, modified, title, subtitle, lead }) =>
        entry(
          link("home", { report: file }),
          file,
          modified,
          h("strong", {}, title),
          h("span", {}, lead),
          h("span", { class: "muted clip" }, subtitle),
        ),
      );
  }

  /** @param {string} search */
  async #traces(search) {
    /** @type {{files: string[]}} */
    const { files } = await get("/api/folder", { suffixes: ".jsonl" }, this.signal);
    return files
      .filter((file) => file.toLowerCase().includes(search))
      .map((file) => entry(link("why", { file }), file, 0, h("strong", {}, file.split("/").at(-1))));
  }

  /** @param {string} file */
  async #showLog(file) {
    const log = new LogView();
    const roster = await log.show({ file }, this.signal);
    /** @type {[string, string][]} */
    const bots = roster.filter(({ driver }) => driver === "team").map(({ id, name }) => [String(id), name]);
    const bot = select([["", "All bots"], ...bots], "", { "aria-label": "Bot" });
    bot.onchange = () => log.show(bot.value ? { file, player: Number(bot.value) } : { file }, this.signal);
    dialog(`Log of ${file}`, h("div", { class: "home-log" }, bot, log.element));
    log.element.scrollTop = log.element.scrollHeight;
  }
}

/** @type {Record<string, [string, string, string]>} */
const EMPTY = {
  recordings: [
    "camera",
    "No recordings yet",
    "Each match that you start here is recorded, with every decision of every bot.",
  ],
  reports: [
    "chart",
    "No reports yet",
    "fireteam tournament and fireteam study leave one in their --out folder.",
  ],
  traces: ["tree", "No traces yet", "A game of your own can save its plans' decisions with posh.TraceFile."],
};

/** @param {string} href @param {string} file @param {number} modified @param {...Node} lines */
function entry(href, file, modified, ...lines) {
  const when =
    modified > 0 &&
    new Date(modified * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const small = h("small", { class: "row faint" }, h("span", { class: "clip grow" }, file), when);
  return h("div", { class: "home-entry" }, h("a", { href, "data-file": file }, lines, small));
}
