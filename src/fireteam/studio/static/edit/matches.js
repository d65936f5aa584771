// Whether the running matches that use a plan have taken up its last save.

import { get } from "../common/api.js";
import { fill, h } from "../common/dom.js";
import { attend, isRunning } from "../why/live.js";

export class MatchBadges {
  element = h("span", { class: "edit-matches row" });
  /** By recording. @type {Map<string, ReturnType<typeof attend>>} */
  #lines = new Map();

  /** @param {string} plan its file @param {AbortSignal} signal */
  constructor(plan, signal) {
    this.plan = plan;
    this.signal = signal;
  }

  /** For matches that have begun since the last look. */
  async look() {
    /** @type {import("../why/types.js").Status[]} */
    const matches = await get("/api/run/matches", {}, this.signal);
    for (const status of matches) {
      if (!this.#sides(status).length || this.#lines.has(status.file)) continue;
      const line = attend(status.file, () => this.#show(), this.signal);
      this.#lines.set(status.file, line);
    }
  }

  /** Each with why it refused the save, or "". @param {import("../why/types.js").Status | null} status */
  #sides(status) {
    const all = status && isRunning(status) ? Object.entries(status.plans) : [];
    return all.filter(([, own]) => Object.hasOwn(own, this.plan)).map(([side, own]) => [side, own[this.plan]]);
  }

  #show() {
    const sides = [...this.#lines.values()].flatMap(({ status }) => this.#sides(status));
    const refusal = sides.find(([, why]) => why)?.[1];
    const text = refusal ? "Match refused the save" : "Match has the last save";
    const badge = h("span", { class: `badge ${refusal ? "error" : "good"}`, title: refusal }, text);
    if (!sides.length || !badge.isEqualNode(this.element.firstChild)) fill(this.element, sides.length > 0 && badge);
  }
}
