// The matches that this studio is playing, and those that failed.

import { get, post } from "../common/api.js";
import { latest } from "../common/async.js";
import { button, fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { isRunning } from "../common/live.js";
import { report } from "../common/notices.js";
import { go, link } from "../common/router.js";
import { clock, plural } from "../watch/format.js";
import { drawFailure } from "../why/log.js";
import { drawScore } from "./score.js";

/** @typedef {import("../common/live.js").Status} Status */

const POLL_MS = 400;

export class RunningMatches {
  element = h("div", { class: "home-running" });
  /** The one to watch as soon as it has begun. */
  #awaited = "";
  /** @type {Map<string, Card>} */
  #cards = new Map();
  #phases = "";
  #timer = 0;

  /** @param {() => void} onchange when a match begins or ends @param {AbortSignal} signal */
  constructor(onchange, signal) {
    this.onchange = onchange;
    this.signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#poll();
  }

  /** @param {import("./choices.js").Order} order */
  async start(order) {
    const { file } = await post("/api/run/start", order);
    this.#awaited = order.speed || order.person ? file : "";
    this.#poll();
  }

  #poll = latest(async () => {
    clearTimeout(this.#timer);
    /** @type {Status[]} */
    const matches = await get("/api/run/matches", {}, this.signal);
    const begun = matches.find(
      ({ file, phase }) => file === this.#awaited && !["starting", "failed", "stopped"].includes(phase),
    );
    if (begun?.person) return go("play", { file: begun.file });
    if (begun) return go("watch", { file: begun.file, live: "1" });
    const phases = matches.map(({ file, phase }) => `${file} ${phase}`).join();
    const shown = matches.filter((status) => isRunning(status) || status.phase === "failed");
    if (phases !== this.#phases) {
      this.#phases = phases;
      this.#cards = new Map(
        shown.map((status) => [status.file, new Card(status, () => this.#end(status.file))]),
      );
      fill(
        this.element,
        [...this.#cards.values()].map(({ element }) => element),
      );
      this.onchange();
    }
    for (const status of shown) this.#cards.get(status.file)?.show(status);
    if (matches.some(isRunning)) this.#timer = setTimeout(this.#poll, POLL_MS);
  });

  /** @param {string} file */
  #end(file) {
    post("/api/run/end", { file }).then(this.#poll, report);
  }
}

/** Its buttons stay put while its figures change. */
class Card {
  #title = h("div", { class: "grow" });
  #detail = h("div", { class: "muted home-detail" });
  #bar = h("progress");

  /** @param {Status} status @param {() => void} end */
  constructor(status, end) {
    const { file, phase } = status;
    const failed = phase === "failed";
    const recorded = Object.keys(status.teams).length > 0 && phase !== "starting";
    const watch =
      recorded && h("a", { class: "button", href: link("watch", { file }) }, icon("eye"), "Watch");
    const seat =
      recorded && !failed && status.person && h("a", { class: "button", href: link("play", { file }) }, "Play");
    const badge = h(
      "span",
      { class: `badge ${failed ? "error" : phase === "playing" ? "good" : "warning"}` },
      phase,
    );
    this.element = h(
      "div",
      { class: `card home-match ${phase}` },
      h(
        "div",
        { class: "row" },
        badge,
        this.#title,
        seat || watch,
        button(failed ? "Dismiss" : "Stop", end, { class: "quiet" }),
      ),
      failed ? drawFailure(status) : [this.#bar, this.#detail],
    );
  }

  /** @param {Status} status */
  show({ phase, teams, scores, time, seconds, map, waiting_for, waited, compiled }) {
    const known = Object.keys(teams).length > 0;
    fill(this.#title, known ? drawScore(teams, scores) : phase === "starting" && "Getting the match ready");
    if (phase === "starting") {
      const work = compiled ? `${plural(compiled, "function")} compiled in ${waited} s` : `${waited} s`;
      fill(
        this.#detail,
        h("span", { class: "grow" }, waiting_for || "Loading the teams and the map"),
        h("span", {}, work),
      );
    } else {
      this.#bar.value = time / (seconds || 1);
      fill(this.#detail, h("span", { class: "grow" }, map), `${clock(time)} of ${clock(seconds)}`);
    }
  }
}
