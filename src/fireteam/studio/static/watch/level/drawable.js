// A level made ready to draw, from above or in 3D.

import { BoxTree } from "./boxes.js";
import { floorsOf, heightOf, pathsOf } from "./floors.js";
import { Solid } from "./solid.js";
import { along, areaOf, boxOf, covers, middle, UP } from "./vectors.js";

/** @import { Level, Rules, Xyz } from "../records.js" */

const MAX_STOREYS = 5;
const STOREY = 4; // half heights of a body, at least, from one to the next
const LEAST_STOREY = 0.02; // share of all the floor

export class DrawableLevel {
  /** @param {Level} level @param {Rules} rules */
  constructor(level, rules) {
    this.level = level;
    this.rules = rules;
    this.solid = new Solid(level.faces, level.is_mesh);
    const floors = floorsOf(level, rules, this.solid);
    /** Whether the tiles are only a guess from the graph. */
    this.sketched = !floors.length;
    /** The lowest first. */
    this.tiles = (this.sketched ? pathsOf(level, rules) : floors).sort((a, b) => a.z - b.z);
    this.tree = new BoxTree(this.tiles);
    const corners = this.tiles.flatMap((tile) => tile.corners);
    this.box = corners.length ? boxOf(corners) : boxOf([[0, 0, 0]], 100 * rules.radius);
    /** For each storey but the top one, from the lowest, the height at which to cut off those above. */
    this.cuts = this.#cuts();
  }

  /** From 0 for the lowest floor to 1 for the highest. A flat level is in the middle. @param {number} z */
  shade(z) {
    const [low, high] = [this.box.low[2], this.box.high[2]];
    return 0.5 + (z - (low + high) / 2) / Math.max(high - low, 2 * STOREY * this.rules.half_height);
  }

  /** Whether a floor lies over this place, and under the cut. @param {Xyz} place @param {number} cut */
  isCovered(place, cut) {
    const low = along(place, UP, this.rules.half_height);
    const over = this.tree.touching({ low, high: [place[0], place[1], cut] });
    return over.some((tile) => tile.z < cut && covers(tile.corners, place) && heightOf(tile, place) > low[2]);
  }

  /** The height of the floor under a place, if there is one. @param {Xyz} place */
  floorUnder(place) {
    const under = this.tree.touching({ low: [place[0], place[1], -Infinity], high: place });
    const heights = under.filter((tile) => covers(tile.corners, place)).map((tile) => heightOf(tile, place));
    return heights.filter((z) => z <= place[2]).sort((a, b) => b - a)[0] ?? null;
  }

  /** Storeys are the heights that have the most floor. A level where none overlap needs no cuts. */
  #cuts() {
    const { half_height: half } = this.rules;
    /** @param {Xyz} place */
    const overlaps = (place) =>
      this.isCovered(along(place, UP, half), Infinity) ||
      this.floorUnder(along(place, UP, -2 * half)) !== null;
    if (!this.tiles.some((tile) => overlaps(middle(tile.corners)))) return [];
    /** @type {Map<number, number>} */
    const areas = new Map();
    for (const tile of this.tiles) {
      const z = Math.round(tile.z / half) * half;
      areas.set(z, (areas.get(z) ?? 0) + areaOf(tile.corners));
    }
    const least = LEAST_STOREY * [...areas.values()].reduce((sum, area) => sum + area, 0);
    /** @type {number[]} */
    const storeys = [];
    for (const [z, area] of [...areas].sort((a, b) => b[1] - a[1]))
      if (area >= least && storeys.every((other) => Math.abs(z - other) >= STOREY * half)) storeys.push(z);
    const kept = storeys.slice(0, MAX_STOREYS).sort((a, b) => a - b);
    return kept.slice(1).map((z) => z - 1.6 * half);
  }
}
