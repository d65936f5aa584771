// Copies of one tab's unsaved work on a plan: in the tab, for a reload, and in the folder, for after the tab.
// A tab holds a lock on its copy for as long as it is open, so that no other takes it over.

import { latest } from "../common/async.js";
import { keepInFolder, listKept } from "../common/kept.js";
import { keep, recall } from "../common/store.js";

/** @typedef {{id?: string, file?: string, text: string, saved: import("./draft.js").Saved}} Work */

const RELOAD_MILLISECONDS = 1000; // for the page before a reload to let go of its lock

/** Says whether it got the lock, which it then holds until the tab is closed. @param {string} id @param {LockOptions} options */
function lock(id, options) {
  return new Promise((answer) => {
    const hold = (/** @type {Lock | null} */ got) => (answer(!!got), got && new Promise(() => {}));
    navigator.locks.request(`draft:${id}`, options, hold).catch(() => answer(false));
  });
}

export class Backup {
  #id = crypto.randomUUID();
  /** @type {Work | null} */
  #work = null;
  #inFolder = false;
  /** Whether the browser's store, which stands in for a folder that cannot be written, has this work. */
  #inBrowser = false;
  /** The id of the copy that this one replaces. @type {string | undefined} */
  #replaces;

  /** @param {string} root @param {string} file */
  constructor(root, file) {
    this.file = file;
    this.key = `draft:${root}/${file}`;
  }

  /** The work of this tab before a reload, or else the newest that a closed tab has left. */
  async recover() {
    await lock(this.#id, {});
    const own = recall(this.key, /** @type {Work | null} */ (null), "sessionStorage");
    const spare = recall(this.key, /** @type {Work | null} */ (null));
    if (own?.id) {
      // A duplicated tab has its original's store, and never gets the lock.
      if (await lock(own.id, { signal: AbortSignal.timeout(RELOAD_MILLISECONDS) })) this.#replace(own, spare);
      return { ...own, left: false };
    }
    /** @type {Work[]} */
    const kept = (await listKept("drafts")).filter(({ file }) => file === this.file);
    for (const work of spare ? [spare, ...kept] : kept) {
      if (work.id && !(await lock(work.id, { ifAvailable: true }))) continue;
      this.#replace(work, spare);
      return { ...work, left: true };
    }
    return null;
  }

  /** @param {Work} work @param {Work | null} spare */
  #replace({ id }, spare) {
    this.#replaces = id;
    this.#inBrowser = !!spare && spare.id === id;
  }

  /** @param {Work | null} work null when nothing is unsaved */
  write(work) {
    this.#work = work && { ...work, id: this.#id, file: this.file };
    keep(this.key, this.#work, "sessionStorage");
    this.#send();
  }

  #send = latest(async () => {
    const work = this.#work;
    if (work || this.#inFolder) {
      const done = await keepInFolder("drafts", this.#id, work);
      if (done) this.#inFolder = !!work;
      else if (work) return ((this.#inBrowser = true), keep(this.key, work));
    }
    if (this.#inBrowser) keep(this.key, null);
    this.#inBrowser = false;
    if (this.#replaces && (await keepInFolder("drafts", this.#replaces, null))) this.#replaces = undefined;
  });
}

/** Tells of each plan whether some tab has, or has left, unsaved work on it. @param {string} root */
export async function findBackups(root) {
  const files = new Set((await listKept("drafts")).map(({ file }) => file));
  return (/** @type {string} */ file) => files.has(file) || !!recall(new Backup(root, file).key, null);
}
