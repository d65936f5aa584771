// Waiting, and work that is asked for faster than the server answers.

import { report } from "./notices.js";

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Gives a function that runs `work`, or, while that is under way, has it run once more afterwards. @param {() => Promise<unknown>} work */
export function latest(work) {
  let [busy, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      await work().catch(report);
    }
    busy = false;
  };
}
