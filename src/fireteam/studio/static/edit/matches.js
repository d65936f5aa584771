// Whether the running matches that use a plan have taken up its last save.

import { get } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { attend, isRunning } from "../common/live.js";

export class MatchBadges {
  element = h("span", { class: "edit-matches row" });
  /** By recording. @type {Map<string, ReturnType<typeof attend>>} */
  #connections = new Map();

  /** @param {string} plan its file @param {AbortSignal} signal */
  constructor(plan, signal) {
    this.plan = plan;
    this.signal = signal;
  }

  /** For matches that have begun since the last look. */
  async look() {
    /** @type {import("../common/live.js").Status[]} */
    const matches = await get("/api/run/matches", {}, this.signal);
    for (const status of matches) {
      if (!this.#sides(status).length || this.#connections.has(status.file)) continue;
      this.#connections.set(status.file, attend(status.file, () => this.#show(), this.signal));
    }
  }

  /** Each with why it refused the save, or "". @param {import("../common/live.js").Status | null} status */
  #sides(status) {
    const all = status && isRunning(status) ? Object.entries(status.plans) : [];
    return all.filter(([, own]) => Object.hasOwn(own, this.plan)).map(([side, own]) => [side, own[this.plan]]);
  }

  #show() {
    const sides = [...this.#connections.values()].flatMap(({ status }) => this.#sides(status));
    const refusal = sides.find(([, why]) => why)?.[1];
    const text = refusal ? "Match refused the save" : "Match has the last save";
    const badge = h("span", { class: `badge ${refusal ? "error" : "good"}`, title: refusal }, text);
    if (!sides.length || !badge.isEqualNode(this.element.firstChild)) fill(this.element, sides.length > 0 && badge);
  }
}
