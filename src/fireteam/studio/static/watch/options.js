// What the user has chosen to see of a match.

import { keep, recall } from "../common/store.js";
import { isCapture } from "./format.js";
import { countUpTo } from "./recording.js";

const SCORER_SECONDS = 4; // after a capture, for which no new carrier draws the camera away

/** @type {[name: string, label: string][]} in the order of their keys, from 1 */
export const LAYERS = [
  ["graph", "Graph"],
  ["regions", "Regions"],
  ["routes", "Routes"],
  ["heat", "Heat"],
  ["cones", "View cones"],
  ["names", "Names"],
  ["items", "Items"],
];

export class Options extends EventTarget {
  /** @type {"map" | "3d"} */
  view = "map";
  /** Whether the camera goes with a bot. */
  chasing = false;
  /** Whether it does so through the bot's own eyes, which needs the 3D view. */
  eyes = false;
  /** Whether a selected bot's panel is shown. */
  asking = true;
  /** The highest storey shown, from 0. Past the last cut, all are. */
  storey = Infinity;
  layers = new Set([recall("watch-layers", ["cones", "names", "items"])].flat());
  /** @type {number | undefined} */
  #chased;

  /** @param {import("./level/drawable.js").DrawableLevel} site */
  constructor(site) {
    super();
    this.site = site;
  }

  /** The height above which floors are left out. */
  get cut() {
    return this.site.cuts[this.storey] ?? Infinity;
  }

  /** @param {Partial<Pick<Options, "view" | "chasing" | "eyes" | "asking" | "storey">>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.eyes &&= this.chasing && this.view === "3d";
    this.dispatchEvent(new Event("change"));
  }

  toggleEyes() {
    this.set({ view: "3d", chasing: true, eyes: !this.eyes });
  }

  /** @param {string} layer */
  toggle(layer) {
    if (!this.layers.delete(layer)) this.layers.add(layer);
    keep("watch-layers", [...this.layers]);
    this.set({});
  }

  /** @param {1 | -1} way */
  climb(way) {
    const top = this.site.cuts.length;
    this.set({ storey: Math.max(0, Math.min(Math.min(this.storey, top) + way, top)) });
  }

  /**
   * Whom the camera goes with: the selected bot, else who has just scored, else a carrier, else the same as before.
   * @param {import("./records.js").Frame} frame @param {import("./session.js").Session} session
   */
  chasedBody({ players, time }, { selected, recording: { highlights } }) {
    /** @param {number | null | undefined} id */
    const living = (id) => players.find((body) => body.id === id);
    if (selected !== null) return living(selected);
    const recent = highlights.slice(countUpTo(highlights, time - SCORER_SECONDS), countUpTo(highlights, time));
    const capture = recent.findLast(isCapture);
    const scorer = capture?.type === "flag" ? living(capture.player) : undefined;
    const before = living(this.#chased);
    const carrier = before?.has_flag ? before : players.find((body) => body.has_flag);
    const body = scorer ?? carrier ?? before ?? players.at(0);
    this.#chased = body?.id;
    return body;
  }

  /** Now, and at each change. @param {() => unknown} listener */
  watch(listener) {
    this.addEventListener("change", listener);
    listener();
  }
}
