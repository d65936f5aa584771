// A bounding volume tree.

import { boxOf } from "./vectors.js";

/** @import { Xyz } from "../records.js" */
/** @import { Box } from "./vectors.js" */

const LEAF = 4; // things

/** @template {Box} Thing */
export class BoxTree {
  /** @param {Thing[]} things */
  constructor(things) {
    const { low, high } = boxOf(things.flatMap((thing) => [thing.low, thing.high]));
    this.low = low;
    this.high = high;
    this.things = things.length <= LEAF ? things : [];
    /** @type {BoxTree<Thing>[]} */
    this.halves = [];
    if (things.length <= LEAF) return;
    const spread = boxOf(things.map((thing) => thing.low));
    const lengths = spread.high.map((end, axis) => end - spread.low[axis]);
    const axis = lengths.indexOf(Math.max(...lengths));
    const sorted = things.toSorted((a, b) => a.low[axis] + a.high[axis] - b.low[axis] - b.high[axis]);
    const half = sorted.length >> 1;
    this.halves = [new BoxTree(sorted.slice(0, half)), new BoxTree(sorted.slice(half))];
  }

  /** @param {Box} box @param {Thing[]} [found] */
  touching(box, found = []) {
    if (!touch(this, box)) return found;
    for (const thing of this.things) if (touch(thing, box)) found.push(thing);
    for (const half of this.halves) half.touching(box, found);
    return found;
  }

  /**
   * The least that `hit` gives for the things along a line, as a share of `way`.
   * @param {Xyz} from @param {Xyz} way @param {(thing: Thing) => number} hit @param {number} [least] @returns {number}
   */
  first(from, way, hit, least = 1) {
    let enter = 0;
    let leave = least;
    for (let axis = 0; axis < 3; axis++) {
      const step = way[axis] || 1e-9;
      const a = (this.low[axis] - from[axis]) / step;
      const b = (this.high[axis] - from[axis]) / step;
      enter = Math.max(enter, Math.min(a, b));
      leave = Math.min(leave, Math.max(a, b));
    }
    if (enter > leave) return least;
    for (const thing of this.things) least = Math.min(least, hit(thing));
    for (const half of this.halves) least = half.first(from, way, hit, least);
    return least;
  }
}

/** @param {Box} a @param {Box} b */
function touch(a, b) {
  for (let axis = 0; axis < 3; axis++)
    if (a.low[axis] > b.high[axis] || a.high[axis] < b.low[axis]) return false;
  return true;
}
