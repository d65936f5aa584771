// Points, planes and convex polygons.

/** @import { Xyz } from "../records.js" */
/** @typedef {{normal: Xyz, offset: number}} Plane */
/** @typedef {{low: Xyz, high: Xyz}} Box */

/** @type {Xyz} */
export const UP = [0, 0, 1];

/** @param {Xyz} a @param {Xyz} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {Xyz} a @param {Xyz} b @returns {Xyz} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @param {Xyz} from @param {Xyz} way @param {number} times @returns {Xyz} */
export const along = (from, way, times) => [
  from[0] + way[0] * times,
  from[1] + way[1] * times,
  from[2] + way[2] * times,
];

/** @param {Xyz} a @param {Xyz} b */
export const minus = (a, b) => along(a, b, -1);

/** @param {Xyz} a @param {Xyz} b @param {number} share */
export const mix = (a, b, share) => along(a, minus(b, a), share);

/** @param {Xyz} a @param {Xyz} b */
export const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

/** @param {Xyz} a */
export const unit = (a) => along([0, 0, 0], a, 1 / (Math.sqrt(dot(a, a)) || 1));

/** @param {number} yaw @param {number} [pitch] @returns {Xyz} */
export const heading = (yaw, pitch = 0) => [
  Math.cos(yaw) * Math.cos(pitch),
  Math.sin(yaw) * Math.cos(pitch),
  Math.sin(pitch),
];

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @param {Xyz[]} points */
export const middle = (points) =>
  points.reduce((sum, each) => along(sum, each, 1 / points.length), [0, 0, 0]);

/** @param {Xyz[]} points @param {number} [margin] @returns {Box} */
export function boxOf(points, margin = 0) {
  /** @type {Box} */
  const box = { low: [Infinity, Infinity, Infinity], high: [-Infinity, -Infinity, -Infinity] };
  for (const point of points)
    for (let axis = 0; axis < 3; axis++) {
      box.low[axis] = Math.min(box.low[axis], point[axis] - margin);
      box.high[axis] = Math.max(box.high[axis], point[axis] + margin);
    }
  return box;
}

/** The corners of a box's top, anticlockwise. @param {Box} box @returns {Xyz[]} */
export function topOf({ low, high }) {
  return [[low[0], low[1], high[2]], [high[0], low[1], high[2]], high, [low[0], high[1], high[2]]];
}

/** A level ring, anticlockwise. @param {Xyz} centre @param {number} radius @param {number} count @param {number} [yaw] */
export function ringOf(centre, radius, count, yaw = 0) {
  return Array.from({ length: count }, (_, n) =>
    along(centre, heading(yaw + (2 * Math.PI * n) / count), radius),
  );
}

/** @param {Xyz[]} corners @returns {[Xyz, Xyz][]} */
export const sidesOf = (corners) => corners.map((corner, n) => [corner, corners[(n + 1) % corners.length]]);

/** As seen from above. @param {Xyz[]} corners anticlockwise */
export function areaOf(corners) {
  return sidesOf(corners).reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0) / 2;
}

/** Whether a point is over or under a polygon. @param {Xyz[]} corners anticlockwise @param {Xyz} point */
export function covers(corners, [x, y]) {
  return corners.every((a, n) => {
    const b = corners[(n + 1) % corners.length];
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) >= -1e-6;
  });
}

/** The parts in front of a plane and behind it. Either may be empty. @param {Xyz[]} corners @param {Plane} plane */
export function split(corners, { normal, offset }) {
  const heights = corners.map((corner) => dot(normal, corner) - offset);
  if (heights.every((height) => height >= -0.1)) return [corners, []];
  if (heights.every((height) => height <= 0.1)) return [[], corners];
  /** @type {[Xyz[], Xyz[]]} */
  const [front, back] = [[], []];
  corners.forEach((corner, n) => {
    const next = (n + 1) % corners.length;
    if (heights[n] >= 0) front.push(corner);
    if (heights[n] <= 0) back.push(corner);
    if (heights[n] * heights[next] >= 0) return;
    const crossing = mix(corner, corners[next], heights[n] / (heights[n] - heights[next]));
    front.push(crossing);
    back.push(crossing);
  });
  return [front, back];
}
