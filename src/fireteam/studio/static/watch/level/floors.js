// The ground that can be walked on. Spreading out from the graph leaves out roofs, sky and what lies behind walls.

import { BoxTree } from "./boxes.js";
import { along, areaOf, boxOf, covers, cross, distance, dot } from "./vectors.js";
import { middle, minus, mix, ringOf, sidesOf, unit, UP } from "./vectors.js";

/** @import { Level, Rules, Xyz } from "../records.js" */
/** @import { Side, Solid } from "./solid.js" */
/** @import { Box } from "./vectors.js" */
/**
 * A convex piece of floor. Its rim is in stretches that end at a wall or at a drop.
 * @typedef {Box & {corners: Xyz[], normal: Xyz, z: number, walls: [Xyz, Xyz][], ledges: [Xyz, Xyz][]}} Tile
 */

export const LEVEL_ENOUGH = 0.69; // the least upward part of a floor's normal
const STEP = 0.8; // half heights of a body: what is lower is stepped on, and what is higher is a wall
const PROBE = 1.5; // units past a tile's side at which its neighbour is looked for
const MAX_PROBES = 200; // along one side
const PATH_WIDTH = 4; // body radii to each side of a link, where only the graph is known

/** @param {Xyz[]} corners @param {Xyz} normal @returns {Tile} */
function tileOf(corners, normal) {
  return { ...boxOf(corners), corners, normal, z: middle(corners)[2], walls: [], ledges: [] };
}

/** The height of a tile's plane at a place. @param {Tile} tile @param {Xyz} point */
export function heightOf(tile, point) {
  return point[2] - dot(tile.normal, minus(point, tile.corners[0])) / tile.normal[2];
}

/** @param {Level} level @param {Rules} rules @param {Solid} solid */
export function floorsOf(level, rules, solid) {
  const step = STEP * rules.half_height;
  const tops = solid.brushes.flatMap((brush) => brush.sides.filter((side) => side.normal[2] >= LEVEL_ENOUGH));
  const tree = new BoxTree(tops.map((side) => ({ ...boxOf(side.corners), side })));
  /** @type {Map<Side, Tile[]>} */
  const carved = new Map();

  /** The parts of a face on which nothing stands. @param {Side} side */
  function tilesOf(side) {
    if (!carved.has(side)) {
      const pieces = solid.carve(side.corners.map((corner) => along(corner, UP, step + 1)));
      const lowered = pieces.map((piece) => piece.map((corner) => along(corner, UP, -step - 1)));
      carved.set(
        side,
        lowered.filter((piece) => areaOf(piece) > 1).map((piece) => tileOf(piece, side.normal)),
      );
    }
    return carved.get(side) ?? [];
  }

  /** @param {Xyz} point @param {number} below @param {number} above */
  function tilesAt(point, below, above) {
    const near = tree.touching({ low: along(point, UP, -below), high: along(point, UP, above) });
    return near
      .flatMap(({ side }) => tilesOf(side))
      .filter((tile) => {
        if (point[0] < tile.low[0] || point[0] > tile.high[0] || !covers(tile.corners, point)) return false;
        const rise = heightOf(tile, point) - point[2];
        return rise >= -below && rise <= above;
      });
  }

  const trodden = [...level.nodes, ...level.spots.map((spot) => spot.position)];
  const reached = new Set(trodden.flatMap((place) => tilesAt(place, rules.half_height + step, 0)));
  for (const tile of reached)
    for (const [from, to] of sidesOf(tile.corners)) {
      const out = unit(cross(minus(to, from), UP));
      /** @param {number} share */
      const rimAt = (share) => {
        const beyond = along(mix(from, to, share), out, PROBE);
        const neighbours = tilesAt(beyond, step, step);
        neighbours.forEach((each) => reached.add(each));
        return neighbours.length ? null : solid.holds(along(beyond, UP, step + 1)) ? tile.walls : tile.ledges;
      };
      for (const { kind, start, end } of stretches(rimAt, distance(from, to), 2 * rules.radius))
        kind?.push([mix(from, to, start), mix(from, to, end)]);
    }
  return [...reached];
}

/**
 * Divide a line where its kind changes.
 * @template Kind @param {(share: number) => Kind} kindAt @param {number} length @param {number} spacing
 */
function stretches(kindAt, length, spacing) {
  const count = Math.min(Math.ceil(length / spacing), MAX_PROBES);
  /** @type {{kind: Kind, start: number, end: number}[]} */
  const found = [];
  for (let n = 0; n < count; n++) {
    let [before, after] = [(n - 0.5) / count, (n + 0.5) / count];
    const [kind, last] = [kindAt(after), found.at(-1)];
    if (last && last.kind === kind) continue;
    while (last && (after - before) * length > 2) {
      const half = (before + after) / 2;
      if (kindAt(half) === last.kind) before = half;
      else after = half;
    }
    if (last) last.end = after;
    found.push({ kind, start: last ? after : 0, end: 1 });
  }
  return found;
}

/** Where a world tells no geometry, the walks of the graph stand for the floor. @param {Level} level @param {Rules} rules */
export function pathsOf({ nodes, links }, rules) {
  const width = PATH_WIDTH * rules.radius;
  const feet = nodes.map((node) => along(node, UP, -rules.half_height));
  const walks = links.filter(([, , kind]) => kind === "walk");
  const pairs = new Map(walks.map(([a, b]) => [`${Math.min(a, b)} ${Math.max(a, b)}`, [feet[a], feet[b]]]));
  const strips = [...pairs.values()].flatMap(([from, to]) => {
    if (!from || !to) return [];
    const left = unit(cross(UP, minus(to, from)));
    const normal = unit(cross(minus(to, from), left));
    const corners = [
      along(from, left, -width),
      along(to, left, -width),
      along(to, left, width),
      along(from, left, width),
    ];
    return normal[2] > 0.3 ? [tileOf(corners, normal)] : [];
  });
  return [...feet.map((foot) => tileOf(ringOf(foot, width, 12), UP)), ...strips];
}
