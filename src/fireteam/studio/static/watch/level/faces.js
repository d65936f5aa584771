// The faces worth drawing in 3D. With only those that face the players, a camera outside looks in through roof and sky.

import { along, areaOf, distance, dot, middle, mix, UP } from "./vectors.js";

/** @import { Xyz } from "../records.js" */
/** @import { Brush, Side } from "./solid.js" */
/** @typedef {{corners: Xyz[], normal: Xyz}} Panel */

const MAX_EYES = 500; // places from which faces are looked for
const RANKS = [0, 1, 2, 4, 7, 12, 20, 35, 60, 100]; // by distance, of the eyes that look at one panel
const GAP = 2; // units before a face at which it counts as buried
const THIN = 16; // body radii: a brush no wider is a wall or a crate, and gets its top even if nobody sees that

/** @param {import("./drawable.js").DrawableLevel} site @param {boolean} [all] for a camera within, which may see any
 * @returns {Panel[]} */
export function facesToDraw(site, all = false) {
  const { solid, level, rules } = site;
  if (level.is_mesh) return level.faces.map(([corners, normal]) => ({ corners, normal }));
  const every = Math.ceil(level.nodes.length / MAX_EYES);
  const eyes = level.nodes.filter((_, n) => n % every === 0).map((node) => along(node, UP, rules.eye_height));

  /** The parts of a face that lie against no other brush, a little before it. @param {Side} side @returns {Panel[]} */
  function bare({ corners, normal }) {
    const lifted = corners.map((corner) => along(corner, normal, GAP));
    return solid.carve(lifted, false).map((piece) => ({ corners: piece, normal }));
  }

  /** @param {Xyz} spot */
  function isOverFloor(spot) {
    const z = site.floorUnder(spot);
    return z !== null && solid.sight(spot, [spot[0], spot[1], z + GAP]) >= 1;
  }

  /** @param {Panel} panel */
  function isSeen({ corners, normal }) {
    const spots = spotsOn(corners);
    if (spots.some(isOverFloor)) return true;
    const offset = dot(normal, spots[0]);
    const before = eyes.filter((eye) => dot(normal, eye) > offset);
    const sorted = before.map((eye) => ({ eye, far: distance(eye, spots[0]) })).sort((a, b) => a.far - b.far);
    return RANKS.some(
      (rank) => sorted[rank] && spots.some((spot) => solid.sight(spot, sorted[rank].eye) >= 1),
    );
  }

  /** @param {Brush} brush */
  function panelsOf({ sides, clear, low, high }) {
    const panels = sides.filter((side) => side.floor || !clear).flatMap(bare);
    if (all) return panels;
    const seen = panels.filter(isSeen);
    const walls = new Set(seen.map((panel) => panel.normal).filter((normal) => Math.abs(normal[2]) < 0.5));
    if (walls.size < 2 || Math.min(high[0] - low[0], high[1] - low[1]) > THIN * rules.radius) return seen;
    /** @param {Panel} panel */
    const isTop = ({ corners, normal }) =>
      normal[2] > 0.5 &&
      areaOf(corners) > 1 &&
      spotsOn(corners).every((spot) => site.floorUnder(spot) === null);
    return panels.filter((panel) => seen.includes(panel) || isTop(panel));
  }

  return solid.brushes.flatMap(panelsOf).map(({ corners, normal }) => {
    return { normal, corners: corners.map((corner) => along(corner, normal, -GAP)) };
  });
}

/** The middle first. @param {Xyz[]} corners */
function spotsOn(corners) {
  const centre = middle(corners);
  return [centre, ...corners.map((corner) => mix(corner, centre, 0.25))];
}
