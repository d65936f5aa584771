// A recording as the page holds it: the highlights of the whole, and the ticks near where the user is.

import { get, Refusal } from "../common/api.js";
import { sleep } from "../common/async.js";
import { unpackEvent, unpackFrame, unpackIntent, unpackMessage } from "./records.js";

/** @import { Damage, Ending, Frame, Head, Highlight, Intent, Level, Message, Shot } from "./records.js" */
/** @typedef {{written: number, frames: Frame[], intents: Intent[], blows: (Shot | Damage)[], radio: Message[]}} Span */

const SPAN_SECONDS = 5;
const KEPT_SPANS = 60;
const MAX_LOADING = 2; // requests at once; a drag must not queue up all that it passes
const POLL_MILLISECONDS = { growing: 200, quiet: 500 };
const LATE_SECONDS = 2; // an event may be written so long after its time

/** How many of the records, which are in order, lie at or before `time`. @param {{time: number}[]} records @param {number} time */
export function countUpTo(records, time) {
  let [low, high] = [0, records.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (records[middle].time <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Recording {
  end = 0;
  growing = false;
  /** Game seconds that came with the last write. */
  lastGrowth = 1;
  /** @type {Ending | null} */
  ending = null;
  /** @type {Highlight[]} */
  highlights = [];
  /** Called when a span has loaded, or the recording has grown. @type {(grown: boolean) => void} */
  onchange = () => {};
  /** Called once, if the file can be read no further. @type {(error: unknown) => void} */
  onfailure = () => {};
  /** @type {Map<number, Span>} */
  #spans = new Map();
  /** @type {Set<number>} */
  #loading = new Set();
  /** @type {Map<number, string>} the last seen, for the dead */
  #roles = new Map();
  #failed = false;
  #edition;
  #signal;

  /** @param {string} file @param {AbortSignal} signal */
  static async open(file, signal) {
    return new Recording(file, await get("/api/watch/opening", { file }, signal), signal);
  }

  /**
   * @param {string} file
   * @param {{head: Head, caption: {mode: string, world: string}, level: Level, progress: any,
   *   excerpt?: {start: number, cut: boolean, plans: boolean}}} opening
   * @param {AbortSignal} signal
   */
  constructor(file, { head, caption, level, progress, excerpt }, signal) {
    this.file = file;
    this.head = head;
    this.caption = caption;
    this.level = level;
    /** Only in an exported page: where it starts, whether it ends before the recording, and what it holds. */
    this.excerpt = excerpt;
    this.#edition = progress.edition;
    this.#signal = signal;
    this.#takeIn(progress, 0);
    this.#follow().catch((error) => this.#fail(error));
  }

  /** Whether that time can be drawn. If not, it is fetched. @param {number} time */
  need(time) {
    const index = Math.floor(time / SPAN_SECONDS);
    this.#load(index);
    const span = this.#spans.get(index);

    return span !== undefined && time <= span.written;
  }

  /** @param {number} time */
  span(time) {
    return this.#spans.get(Math.floor(time / SPAN_SECONDS));
  }

  /** The last tick at or before `time`, or else the first. @param {number} time @returns {Frame | undefined} */
  frame(time) {
    const frames = this.span(time)?.frames ?? [];
    return frames[Math.max(countUpTo(frames, time) - 1, 0)];
  }

  /** The time of the next tick, or of the one before. @param {number} time @param {1 | -1} way */
  neighbour(time, way) {
    const from = time + way * 1e-6;
    const frames = this.span(from)?.frames ?? [];
    return frames[countUpTo(frames, from) - (way < 0 ? 1 : 0)]?.time ?? time + way * this.head.settings.tick;
  }

  /** @param {number} player @param {number} time */
  role(player, time) {
    const own = this.span(time)?.intents.filter((intent) => intent.player === player) ?? [];
    if (own.length) this.#roles.set(player, own[Math.max(countUpTo(own, time) - 1, 0)].role);
    return this.#roles.get(player) ?? "";
  }

  /** Those before what a span holds. @param {number} time @param {number} count @param {boolean} timers @returns {Promise<Message[]>} */
  async messagesBefore(time, count, timers) {
    const sent = await get("/api/watch/radio", { file: this.file, time, count, timers }, this.#signal);
    return sent.map(unpackMessage);
  }

  /** @param {number} index */
  async #load(index) {
    const start = index * SPAN_SECONDS;
    const held = this.#spans.get(index);
    const current = held && held.written >= Math.min(this.end, start + SPAN_SECONDS + LATE_SECONDS);
    if (current || this.#failed || this.#loading.has(index) || this.#loading.size >= MAX_LOADING) return;
    this.#loading.add(index);
    const written = this.end;
    try {
      const sent = await get(
        "/api/watch/span",
        { file: this.file, start, seconds: SPAN_SECONDS },
        this.#signal,
      );
      if (sent.written < written || sent.edition !== this.#edition) throw replaced(this.file);
      this.#spans.delete(index);
      this.#spans.set(index, {
        written: sent.written,
        frames: sent.frames.map(unpackFrame),
        intents: sent.intents.map(unpackIntent),
        blows: sent.blows.map(unpackEvent),
        radio: sent.radio.map(unpackMessage),
      });
    } catch (error) {
      return this.#fail(error);
    } finally {
      this.#loading.delete(index);
    }
    if (this.#spans.size > KEPT_SPANS) this.#spans.delete([...this.#spans.keys()][0]);
    this.onchange(false);
  }

  async #follow() {
    while (!this.ending && !this.#failed) {
      await sleep(POLL_MILLISECONDS[this.growing ? "growing" : "quiet"]);
      const since = Math.max(this.end - LATE_SECONDS, 0);
      const progress = await get("/api/watch/progress", { file: this.file, since }, this.#signal);
      if (progress.edition !== this.#edition || progress.end < this.end) throw replaced(this.file);
      if (progress.end === this.end && progress.growing === this.growing && !progress.ending) continue;
      if (progress.end > this.end) this.lastGrowth = Math.min(progress.end - this.end, SPAN_SECONDS);
      this.#takeIn(progress, since);
      this.onchange(true);
    }
  }

  /** @param {any} progress @param {number} since */
  #takeIn(progress, since) {
    ({ end: this.end, growing: this.growing, ending: this.ending, roster: this.head.roster } = progress);
    const earlier = this.highlights.filter((each) => each.time < since);
    this.highlights = earlier.concat(progress.highlights.map(unpackEvent));
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#failed || this.#signal.aborted) return;
    this.#failed = true;
    this.growing = false;
    this.onfailure(error);
  }
}

/** @param {string} file */
function replaced(file) {
  return new Refusal(`${file}: the file has been replaced. Open it again`, 409);
}
