// A level's brushes, put together again from their faces, and what they stand in the way of.

import { BoxTree } from "./boxes.js";
import { boxOf, distance, dot, middle, minus, split } from "./vectors.js";

/** @import { Face, Xyz } from "../records.js" */
/** @import { Box, Plane } from "./vectors.js" */
/** @typedef {Plane & {corners: Xyz[], floor: boolean}} Side */
/** @typedef {Box & {sides: Side[], clear: boolean}} Brush */

export class Solid {
  /** @param {Face[]} faces those of a brush follow each other
   * @param {boolean} [isMesh] whether each stands alone, and encloses nothing */
  constructor(faces, isMesh = false) {
    /** @type {{sides: Side[], clear: boolean}[]} */
    const groups = [];
    for (const [corners, normal, clear, floor] of faces) {
      const side = { corners, normal, offset: dot(normal, middle(corners)), floor };
      const last = groups.at(-1);
      if (!isMesh && last?.sides.every((other) => areConvex(side, other))) last.sides.push(side);
      else groups.push({ sides: [side], clear });
    }
    /** @type {Brush[]} */
    this.brushes = groups.map((each) => ({ ...each, ...boxOf(each.sides.flatMap((side) => side.corners)) }));
    this.tree = new BoxTree(this.brushes.filter((brush) => brush.sides.length >= 4));
  }

  /** @param {Xyz} point */
  holds(point) {
    const near = this.tree.touching({ low: point, high: point });
    return near.some((brush) => brush.sides.every((side) => dot(side.normal, point) <= side.offset));
  }

  /** The share of the way that can be seen along. @param {Xyz} from @param {Xyz} to */
  sight(from, to) {
    const way = minus(to, from);
    return this.tree.first(from, way, (brush) => (brush.clear ? 1 : entry(brush, from, way)));
  }

  /** What is left of a convex polygon outside all brushes, in convex pieces. @param {Xyz[]} corners
   * @param {boolean} [byClear] whether brushes that can be seen through count too */
  carve(corners, byClear = true) {
    let pieces = [corners];
    for (const brush of this.tree.touching(boxOf(corners)))
      if (byClear || !brush.clear) pieces = pieces.flatMap((each) => outside(each, brush));
    return pieces;
  }
}

/** Whether two faces can be sides of one brush. Corners and normals were rounded. @param {Side} a @param {Side} b */
function areConvex(a, b) {
  /** @param {Side} side @param {Side} other */
  const behind = (side, other) =>
    side.corners.every(
      (each) => dot(other.normal, each) - other.offset < 2 + distance(each, other.corners[0]) / 500,
    );
  return dot(a.normal, b.normal) < 0.9
    ? behind(a, b) && behind(b, a)
    : distance(a.normal, b.normal) > 0 && behind(a, b);
}

/** @param {Brush} brush @param {Xyz} from @param {Xyz} way */
function entry(brush, from, way) {
  let enter = 0;
  let leave = 1;
  for (const { normal, offset } of brush.sides) {
    const height = dot(normal, from) - offset;
    const rate = dot(normal, way);
    if (rate < 0) enter = Math.max(enter, -height / rate);
    else if (height > 0) return 1;
    else if (rate > 0) leave = Math.min(leave, -height / rate);
  }
  return enter < leave ? enter : 1;
}

/** @param {Xyz[]} corners @param {Brush} brush */
function outside(corners, brush) {
  const pieces = [];
  let rest = corners;
  for (const side of brush.sides) {
    const [front, back] = split(rest, side);
    if (!back.length) return [corners];
    if (front.length) pieces.push(front);
    rest = back;
  }
  return pieces;
}
