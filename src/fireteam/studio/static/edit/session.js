// Keeps a draft's review up to date, and runs commands one after another so that each sees a true tree.

import { post } from "../common/api.js";

const REVIEW_DELAY = 200; // milliseconds after a key

/**
 * As in studio/edit/primitive_entries.py, palette.py and review.py.
 * @typedef {{listed: {text: string}[], types: string[], words: string}} Values
 * @typedef {{name: string, values: Values, required: boolean, default: string}} Parameter
 * @typedef {{kind: string, name: string, origin: string, help: string, parameters: Parameter[], open: boolean,
 *   returns: Values | null, channels: string[]}} Entry
 * @typedef {{game: string, entries: Entry[], complete: boolean, problem: string}} Palette
 * @typedef {{severity: string, message: string, line: number, column: number, address: string}} Finding
 * @typedef {{findings: Finding[], tree: import("../plan/rows.js").Tree | null,
 *   extents: Record<string, [number, number]>, strangers: Entry[]}} Review
 */

export class Session {
  /** @param {import("./draft.js").Draft} draft @param {() => void} onreview @param {AbortSignal} signal */
  constructor(draft, onreview, signal) {
    this.draft = draft;
    this.onreview = onreview;
    this.signal = signal;
    /** @type {Palette} */
    this.palette = { game: "", entries: [], complete: false, problem: "" };
    /** @type {Review} */
    this.review = { findings: [], tree: null, extents: {}, strangers: [] };
    /** The text that the review is of. @type {string | null} */
    this.reviewed = null;
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    this.timer = 0;
  }

  /** Whether the tree shows the text as it stands. */
  get inStep() {
    return this.reviewed === this.draft.text && this.review.tree !== null;
  }

  /**
   * Run `work` after all that was asked for before it, with a review before and after.
   * @param {() => unknown} [work]
   */
  run(work = () => {}) {
    const turn = this.queue.then(async () => {
      await this.catchUp().catch(() => {}); // undo and save must work on a text that cannot be reviewed
      await work();
      await this.catchUp();
    });
    this.queue = turn.catch(() => {});
    return turn.then(() => {}); // a promise of the caller's own, so that a failure left unhandled is reported
  }

  reviewSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.run(), REVIEW_DELAY);
  }

  /** Only from within `run`. */
  async catchUp() {
    const { text } = this.draft;
    if (text === this.reviewed || this.signal.aborted) return;
    this.#accept(text, await this.#reviewOf(text));
  }

  /** @param {string} text @returns {Promise<Review>} */
  #reviewOf(text) {
    const { entries, complete } = this.palette;
    return post("/api/edit/review", { text, entries, complete });
  }

  /** @param {string} text @param {Review} review */
  #accept(text, review) {
    this.review = review;
    this.reviewed = text;
    this.onreview();
  }

  /** Only from within `run`. Gives the addresses of what was added. @param {object[]} edits @returns {Promise<string[]>} */
  async change(edits) {
    const { text } = this.draft;
    const edited = await post("/api/edit/change", { text, edits });
    const review = await this.#reviewOf(edited.text); // first, so that text and tree change together
    if (this.draft.text !== text) return []; // the user has typed meanwhile
    this.draft.set(edited.text);
    this.#accept(edited.text, review);
    return edited.added;
  }

  /** @param {Palette} palette */
  usePalette(palette) {
    return this.run(() => {
      this.palette = palette;
      this.reviewed = null;
    });
  }

  /** All that the plan can name: its definitions, then senses and actions. @returns {Entry[]} */
  entries() {
    const { tree, strangers } = this.review;
    /** @type {Map<string, Entry>} */
    const own = new Map();
    /** @param {import("../plan/rows.js").Row} row */
    function visit({ call, children }) {
      if (own.has(call.name)) return;
      const values = { listed: [], types: [], words: "" };
      const parameters = call.parameters.map(([key, value]) => ({
        name: key.slice(1),
        values,
        required: false,
        default: value,
      }));
      const rest = { origin: "in this plan", help: "", open: false, returns: null, channels: [] };
      if (!["action", "collection"].includes(call.kind))
        own.set(call.name, { kind: call.kind, name: call.name, parameters, ...rest });
      children.forEach(visit);
    }
    if (tree) [tree.root, ...tree.unused].forEach(visit);
    return [...own.values(), ...strangers, ...this.palette.entries];
  }
}
