// Keep up with the folder that the studio opened.

import { Refusal, get } from "./api.js";

const PAUSE = { milliseconds: 1500, looks: 20 }; // at least, so that a huge folder is seldom searched

/**
 * Run `show` now, and whenever a file with one of these endings is written, comes or goes.
 * @param {string} suffixes such as ".lap,.toml" @param {() => unknown} show @param {AbortSignal} signal
 */
export async function followFolder(suffixes, show, signal) {
  /** @type {number | undefined} */
  let shown;
  let pause = PAUSE.milliseconds;

  async function look() {
    const began = performance.now();
    const { fingerprint } = await get("/api/folder", { suffixes }, signal);
    pause = Math.max(PAUSE.milliseconds, PAUSE.looks * (performance.now() - began));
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
  setTimeout(lookAgain, PAUSE.milliseconds);
}
