// The recordings and reports under the folder.

import { get } from "../common/api.js";
import { latest } from "../common/async.js";
import { button, emptyState, fill, h, iconButton, segmented, select } from "../common/dom.js";
import { followFolder } from "../common/folder.js";
import { dialog } from "../common/notices.js";
import { link } from "../common/router.js";
import { LogView } from "../why/log.js";
import { clock } from "../watch/format.js";
import { drawScore } from "./score.js";

/**
 * @typedef {{file: string, modified: number, damage?: string, teams: Record<string, string>, map: string,
 *   caption: {mode: string, world: string}, seconds: number, scores: Record<string, number>,
 *   decisions: boolean, trouble: string}} Recording
 * @typedef {{file: string, modified: number, title: string, subtitle: string, lead: string}} Report
 */

/** @type {[string, string][]} */
const TABS = [
  ["recordings", "Recordings"],
  ["reports", "Reports"],
  ["traces", "Traces"],
];

let lastTab = "recordings"; // kept, for coming back from a report

export class Results {
  #list = h("div", { class: "home-list" });
  #search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search" });
  #pages = 1; // of recordings

  /** @param {AbortSignal} signal @param {string} [only] the one tab to show */
  constructor(signal, only) {
    this.signal = signal;
    this.tab = only ?? lastTab;
    const choose = (/** @type {string} */ tab) => ((this.tab = lastTab = tab), this.load());
    const tabs = !only && segmented(TABS, this.tab, choose);
    if (only) this.#search.placeholder = "Search by team, map, mode or name";
    this.#search.oninput = () => ((this.#pages = 1), this.load());
    this.element = h("section", { class: "home-library" }, h("header", {}, tabs, this.#search), this.#list);
    followFolder(".ftrec,report.html,.jsonl", this.load, signal);
  }

  load = latest(async () => {
    const [{ tab }, search] = [this, this.#search.value.trim().toLowerCase()];
    const rows = await (tab === "recordings"
      ? this.#recordings(search)
      : tab === "reports"
        ? this.#reports(search)
        : this.#traces(search));
    const empty = search ? emptyState("search", "Nothing matches", "") : emptyState(...EMPTY[tab]);
    const text = rows.map((row) => row.textContent).join("");
    if (!text || text !== this.#list.textContent) fill(this.#list, rows.length ? rows : empty); // or a click is lost
  });

  /** @param {string} search */
  async #recordings(search) {
    /** @type {HTMLElement[]} */
    const drawn = [];
    for (let page = 1; ; page++) {
      /** @type {{count: number, rows: Recording[]}} */
      const { count, rows } = await get("/api/run/recordings", { search, start: drawn.length }, this.signal);
      drawn.push(...rows.map((row) => this.#recording(row)));
      if (drawn.length >= count) return drawn;
      const more = () => (this.#pages++, this.load());
      if (page >= this.#pages) return [...drawn, button(`Show more of the ${count}`, more, { class: "quiet" })];
    }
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
      .filter(({ file, title, subtitle, lead }) => hasWords(`${file} ${title} ${subtitle} ${lead}`, search))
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
      .filter((file) => hasWords(file, search))
      .map((file) => entry(link("why", { file }), file, 0, h("strong", {}, file.split("/").at(-1))));
  }

  /** @param {string} file */
  async #showLog(file) {
    const log = new LogView(this.signal);
    await log.show({ file });
    /** @type {[string, string][]} */
    const bots = log.roster.filter(({ driver }) => driver === "team").map(({ id, name }) => [String(id), name]);
    const bot = select([["", "All bots"], ...bots], "", { "aria-label": "Bot" });
    bot.onchange = () => log.show(bot.value ? { file, player: Number(bot.value) } : { file });
    log.header.prepend(bot);
    dialog(`Log of ${file}`, h("div", { class: "home-log" }, log.element));
    log.scrollToEnd();
  }
}

/** @type {Record<string, [string, string, string]>} */
const EMPTY = {
  recordings: [
    "camera",
    "No recordings yet",
    "Each match that you start here is recorded. In a terminal, add --record first.ftrec to fireteam match.",
  ],
  reports: [
    "chart",
    "No reports yet",
    "fireteam tournament and fireteam study leave one in their --out folder.",
  ],
  traces: ["tree", "No traces yet", "A game of your own can save its plans' decisions with posh.TraceFile."],
};

/** @param {string} text @param {string} search in lower case */
const hasWords = (text, search) => search.split(/\s+/).every((word) => text.toLowerCase().includes(word));

/** @param {string} href @param {string} file @param {number} modified @param {...Node} lines */
function entry(href, file, modified, ...lines) {
  const when =
    modified > 0 &&
    new Date(modified * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const small = h("small", { class: "row faint" }, h("span", { class: "clip grow" }, file), when);
  return h("div", { class: "home-entry" }, h("a", { href, "data-file": file }, lines, small));
}
