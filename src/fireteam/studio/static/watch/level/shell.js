// The faces worth drawing in 3D. With only those that face the players, a camera outside looks in through roof and sky.

import { along, boxOf, covers, distance, dot, middle, mix, UP } from "./vectors.js";

/** @import { Xyz } from "../records.js" */
/** @import { Side } from "./solid.js" */

const MAX_EYES = 500; // places from which faces are looked for
const TRIES = 10; // of the nearest eyes, for one spot on a face

/** @param {import("./site.js").Site} site @returns {Side[]} */
export function shellOf({ solid, level, rules, tiles }) {
  const every = Math.ceil(level.nodes.length / MAX_EYES);
  const eyes = level.nodes.filter((_, n) => n % every === 0).map((node) => along(node, UP, rules.eye_height));

  /** @param {Side} side */
  function isSeen(side) {
    const before = eyes.filter((eye) => dot(side.normal, eye) > side.offset + 2);
    if (!before.length) return false;
    const bare = solid.carve(side.corners.map((corner) => along(corner, side.normal, 2)));
    return bare.some((piece) => {
      const centre = middle(piece);
      const near = nearest(before, centre);
      const spots = [centre, ...piece.map((corner) => mix(corner, centre, 0.2))];
      return spots.some((spot) => near.some((eye) => solid.sight(spot, eye) >= 1));
    });
  }

  /** The top of a wall or a crate, but not a roof. @param {Side} side */
  function isCap(side) {
    if (side.normal[2] < 0.5) return false;
    const { low } = boxOf(side.corners);
    return !places.some((place) => place[2] < low[2] && covers(side.corners, place));
  }

  const places = [...level.nodes, ...tiles.map((tile) => along(middle(tile.corners), UP, rules.half_height))];
  return solid.brushes.flatMap((brush) => {
    if (brush.clear) return brush.sides.filter((side) => side.floor);
    const seen = brush.sides.filter((side) => side.floor || isSeen(side));
    return seen.length ? brush.sides.filter((side) => seen.includes(side) || isCap(side)) : [];
  });
}

/** Mostly the closest, and a few from further off. @param {Xyz[]} eyes @param {Xyz} spot */
function nearest(eyes, spot) {
  const sorted = eyes.map((eye) => ({ eye, far: distance(eye, spot) })).sort((a, b) => a.far - b.far);
  const ranks = Array.from({ length: TRIES }, (_, n) => Math.floor(n + n ** 3 / 8));
  return ranks.flatMap((rank) => (sorted[rank] ? [sorted[rank].eye] : []));
}
