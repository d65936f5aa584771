// A plan that is being edited: its text, its history and what is on disk. It outlives the view.

import { get } from "../common/api.js";
import { toast } from "../common/notices.js";
import { Backup, findBackups } from "./backup.js";

const MAX_STEPS = 500; // that can be undone
const TYPING_PAUSE = 800; // milliseconds that part one step from the next

/** @typedef {{text: string, stamp: string | null}} Saved */

/** @type {Map<string, Draft>} */
const drafts = new Map();

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.unsaved)) event.preventDefault();
});

export class Draft {
  /** @param {string} root @param {string} file @param {string} shipped @param {Saved} saved @param {Backup} backup */
  constructor(root, file, shipped, saved, backup) {
    this.backup = backup;
    this.root = root;
    this.file = file;
    this.shipped = shipped;
    this.saved = saved;
    this.text = saved.text;
    /** @type {string[]} */
    this.past = [];
    /** @type {string[]} */
    this.future = [];
    this.typedAt = -Infinity;
    this.onchange = () => {};
  }

  /** One of `file` and `shipped` is "". @param {string} file @param {string} shipped */
  static async open(file, shipped) {
    const known = drafts.get(file);
    if (known) return known;
    const { root } = await get("/api/folder");
    const backup = new Backup(root, file);
    const work = file ? await backup.recover() : null;
    const saved = work?.saved ?? (await get("/api/edit/open", { file, shipped }));
    const draft = new Draft(root, file, shipped, saved, backup);
    if (work) draft.set(work.text);
    if (work?.left) toast("This is unsaved work from an earlier visit. Undo goes back to the saved plan.");
    if (file) drafts.set(file, draft);
    return draft;
  }

  /** Tells of each plan whether there is unsaved work on it. @param {string} root */
  static async findUnsaved(root) {
    const isBackedUp = await findBackups(root);
    return (/** @type {string} */ file) => drafts.get(file)?.unsaved || isBackedUp(file);
  }

  get unsaved() {
    return this.text !== this.saved.text;
  }

  /** @param {string} text @param {boolean} [typed] */
  set(text, typed = false) {
    if (text === this.text) return;
    if (!typed || performance.now() - this.typedAt > TYPING_PAUSE) this.past.push(this.text);
    if (this.past.length > MAX_STEPS) this.past.shift();
    this.future = [];
    this.#become(text);
    if (typed) this.typedAt = performance.now();
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Saved} saved */
  markSaved(saved) {
    this.saved = saved;
    this.#become(this.text);
  }

  /** Take up what is on disk. Undo brings back what was here. */
  async reload() {
    this.take(await this.read());
  }

  /** @returns {Promise<Saved>} */
  read() {
    return get("/api/edit/open", { file: this.file });
  }

  /** @param {Saved} saved */
  take(saved) {
    this.set(saved.text);
    this.markSaved(saved);
  }

  /** The work has gone to another file. */
  abandon() {
    drafts.delete(this.file);
    this.backup.write(null);
  }

  /** @param {string[]} from @param {string[]} to */
  #travel(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.#become(text);
  }

  /** @param {string} text */
  #become(text) {
    this.text = text;
    this.typedAt = -Infinity;
    if (this.file) this.backup.write(this.unsaved ? { text, saved: this.saved } : null);
    this.onchange();
  }
}
