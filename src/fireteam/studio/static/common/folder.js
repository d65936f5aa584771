// Keep up with the folder that the studio opened.

import { Refusal, get } from "./api.js";

const PAUSE = { least: 1500, most: 10_000, looks: 20 }; // milliseconds, and longer for a folder that is slow to search

/**
 * Run `show` now, and whenever a file with one of these endings is written, comes or goes.
 * @param {string} suffixes such as ".lap,.toml" @param {() => unknown} show @param {AbortSignal} signal
 */
export async function followFolder(suffixes, show, signal) {
  /** @type {number | undefined} */
  let shown;
  let pause = PAUSE.most;

  async function look() {
    const began = performance.now();
    const { fingerprint } = await get("/api/folder", { suffixes }, signal);
    // By the quickest look, since any one may have waited for other work.
    pause = Math.min(pause, Math.max(PAUSE.least, PAUSE.looks * (performance.now() - began)));
    if (fingerprint !== shown) await show();
    shown = fingerprint;
  }

  async function lookAgain() {
    if (signal.aborted) return;
    try {
      if (!document.hidden) await look();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // a studio that has stopped may be started again
    }
    setTimeout(lookAgain, pause);
  }

  await look();
  setTimeout(lookAgain, PAUSE.least);
}
