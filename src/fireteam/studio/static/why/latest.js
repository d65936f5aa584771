// Follow a timeline that may move faster than the server answers.

import { report } from "../common/notices.js";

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
