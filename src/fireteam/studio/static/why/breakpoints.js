// Nodes at which playback pauses, and the search for the next time that one fires.

import { latest } from "../common/async.js";
import { keepInFolder, listKept } from "../common/kept.js";
import { report, toast } from "../common/notices.js";
import { keep, recall } from "../common/store.js";

/** @typedef {import("./types.js").Place} Place */

/**
 * The recording or the trace. Its times are seconds or ticks.
 * @typedef {object} Timeline
 * @property {() => number} now
 * @property {() => number} end
 * @property {(time: number) => void} pauseAt
 * @property {(nodes: Place[], until: number) => Promise<{times: number[][], until: number}>} search
 * @property {(marks: {time: number, place: Place}[]) => void} mark
 * @property {number} stride how far one search reads on
 */

/** @param {Place} place */
const keyOf = (place) => JSON.stringify(place);
/** @param {Place} place */
export const nameOf = ([, path]) => path.at(-1) ?? "";

/** Those that the folder could not keep. @returns {Place[]} */
const inBrowser = () => recall("breakpoints", []);

/** @param {Place} place @param {boolean} on */
async function store(place, on) {
  const kept = await keepInFolder("breakpoints", keyOf(place), on ? place : null);
  const others = inBrowser().filter((each) => keyOf(each) !== keyOf(place));
  keep("breakpoints", on && !kept ? [...others, place] : others);
}

export class Breakpoints {
  onchange = () => {};
  /** @type {(place: Place) => void} */
  onhit = () => {};
  /** @type {Map<string, Place>} */
  #all = new Map();
  #syncing = Promise.resolve();
  /** @type {string[]} */
  #plans = [];
  /** @type {{until: number, firings: {time: number, place: Place}[]}} */
  #found = { until: -1, firings: [] };

  /** @param {Timeline} timeline @param {AbortSignal} signal */
  constructor(timeline, signal) {
    this.timeline = timeline;
    addEventListener("focus", () => this.#sync(), { signal }); // for those set in another tab
    this.#sync();
  }

  /** Make a change to what is stored, after those before it, and take up all that is there. @param {() => unknown} [change] */
  #sync(change) {
    const work = async () => {
      await change?.();
      /** @type {Place[]} */
      const places = [...(await listKept("breakpoints")).reverse(), ...inBrowser()];
      const all = new Map(places.map((place) => [keyOf(place), place]));
      const same = all.size === this.#all.size && places.every((place) => this.has(place));
      if (same || syncing !== this.#syncing) return;
      this.#all = all;
      this.watch(this.#plans);
    };
    /** @type {Promise<void>} */
    const syncing = (this.#syncing = this.#syncing.then(work).catch(report));
  }

  /** Those in the plans that are shown. */
  get list() {
    return [...this.#all.values()].filter(([plan]) => this.#plans.includes(plan));
  }

  /** Another bot is shown, or none. @param {string[]} plans their names */
  watch(plans) {
    this.#plans = plans;
    this.#found = { until: -1, firings: [] };
    this.timeline.mark([]);
    this.readOn();
    this.onchange();
  }

  /** @param {Place} place */
  has(place) {
    return this.#all.has(keyOf(place));
  }

  /** @param {Place} place */
  toggle(place) {
    const on = !this.#all.delete(keyOf(place));
    if (on) this.#all.set(keyOf(place), place);
    this.#sync(() => store(place, on));
    this.watch(this.#plans);
  }

  /** Find their firings up to the end, a stride at a time. */
  readOn = latest(async () => {
    const [found, places, { timeline }] = [this.#found, this.list, this];
    if (!places.length || found.until >= timeline.end()) return;
    const before = found.until;
    const answer = await timeline.search(places, before + timeline.stride).catch((error) => {
      found.until = Infinity; // playback must not wait for ever
      throw error;
    });
    if (found !== this.#found || answer.until <= before) return;
    found.until = answer.until;
    found.firings = answer.times.flatMap((times, n) => times.map((time) => ({ time, place: places[n] })));
    found.firings.sort((a, b) => a.time - b.time);
    timeline.mark(found.firings);
    this.readOn();
  });

  /** @type {import("../watch/session.js").Stopper} */
  stopper = (from, to) => {
    if (!this.list.length) return null;
    const hit = this.#found.firings.find(({ time }) => time > from && time <= to);
    if (hit) this.onhit(hit.place);
    if (hit || to <= this.#found.until) return hit?.time ?? null;
    this.readOn();
    return "wait";
  };

  /** Go to the next time that a node fires, or the last. @param {Place} place @param {1 | -1} way */
  async jump(place, way) {
    const [now, { timeline }] = [this.timeline.now(), this];
    for (let until = now; ; until += timeline.stride) {
      const [times] = (await timeline.search([place], until)).times;
      const time = way > 0 ? times.find((each) => each > now) : times.findLast((each) => each < now);
      if (time !== undefined) return timeline.pauseAt(time);
      if (way < 0) return toast(`${nameOf(place)} has not fired before this`);
      if (until >= timeline.end())
        return toast(
          `${nameOf(place)} does not fire ${times.length ? "again" : "at all"} in what is recorded`,
        );
    }
  }
}
