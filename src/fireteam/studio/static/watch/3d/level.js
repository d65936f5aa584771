// The level in 3D.

import { blend, heightColor, linkColor, rgb, sideColor } from "../colors.js";
import { facesToDraw } from "../level/faces.js";
import { LEVEL_ENOUGH } from "../level/floors.js";
import { along, distance, topOf, middle, split, UP } from "../level/vectors.js";
import { Mesh, SHINING, tintOf } from "./mesh.js";

/** @import { DrawableLevel } from "../level/drawable.js" */
/** @import { Xyz } from "../records.js" */

const WALL = [50, 59, 80];
export const PANELS = 10; // along the level, at least: colours are set at corners, so large faces are divided

/** @param {DrawableLevel} site */
export function levelMesh(site) {
  const mesh = new Mesh();
  const size = distance(site.box.low, site.box.high);
  const nearBases = baseTinter(site, 0.2, 0.3 * size);

  /** @param {Xyz} corner @param {boolean} floor */
  function tintAt(corner, floor) {
    const color = floor ? heightColor(site.shade(corner[2])).map((part) => part * 0.7 + 24) : WALL;
    return [...nearBases(color, corner).map((part) => part / 255), 1];
  }

  for (const { corners, normal } of site.sketched ? site.tiles : facesToDraw(site))
    for (const panel of divide(corners, size / PANELS))
      mesh.polygon(panel, (corner) => tintAt(corner, normal[2] > LEVEL_ENOUGH), normal);
  for (const tile of site.tiles) {
    for (const ledge of tile.ledges) mesh.line(ledge, tintOf("#c4d4ea", 0.5));
    for (const wall of tile.walls) mesh.line(wall, tintOf("#080b12", 0.45));
  }
  for (const device of site.level.devices) addDevice(mesh, device, site);
  return mesh;
}

/** Gives a function that mixes each side's colour into another, by `strength` at its base and less up to `reach`.
 * @param {DrawableLevel} site @param {number} strength @param {number} reach */
export function baseTinter({ level }, strength, reach) {
  const bases = Object.entries(level.bases).map(([side, at]) => ({ at, own: rgb(sideColor(side)) }));
  return (/** @type {number[]} */ color, /** @type {Xyz} */ place) =>
    bases.reduce((mixed, { at, own }) => blend(mixed, own, strength * Math.max(1 - distance(place, at) / reach, 0)), color);
}

/** @param {DrawableLevel} site */
export function graphOf({ level: { nodes, links }, rules }) {
  const mesh = new Mesh();
  const feet = nodes.map((node) => along(node, UP, -0.85 * rules.half_height));
  for (const [from, to, kind] of links)
    if (feet[from] && feet[to])
      mesh.line([feet[from], feet[to]], tintOf(linkColor(kind), kind === "walk" ? 0.2 : 0.5));
  return mesh;
}

/** Cut along a grid that all faces share, so that neighbours' corners meet. @param {Xyz[]} corners @param {number} spacing */
export function divide(corners, spacing) {
  let pieces = [corners];
  for (const axis of [0, 1]) {
    /** @type {Xyz} */
    const normal = [1 - axis, axis, 0];
    const values = corners.map((corner) => corner[axis] / spacing);
    const [first, last] = [Math.ceil(Math.min(...values)), Math.max(...values)];
    for (let line = first; line < Math.min(last, first + 4 * PANELS); line++)
      pieces = pieces
        .flatMap((piece) => split(piece, { normal, offset: line * spacing }))
        .filter((piece) => piece.length);
  }
  return pieces;
}

/** Of a lift, only the shaft. @param {Mesh} mesh @param {import("../records.js").Device} device @param {DrawableLevel} site */
export function addDevice(mesh, device, site) {
  const color = linkColor(device.kind);
  const face = topOf(device);
  if (device.kind === "hazard") return mesh.polygon(face, tintOf(color, 0.35), SHINING);
  if (device.kind === "lift") {
    const top = face.map((corner) => along(corner, UP, device.rise));
    mesh.line([...top, top[0]], tintOf(color, 0.7));
    return face.forEach((corner, n) => mesh.line([corner, top[n]], tintOf(color, 0.5)));
  }
  const [x, y] = middle(face);
  const radius = Math.min(distance(face[0], face[2]) / 3, 3 * site.rules.radius);
  for (const n of [0, 1, 2]) {
    const z = device.low[2] + 3 + n * site.rules.half_height * (device.kind === "pad" ? 0.3 : 0.9);
    mesh.hoop([x, y, z], radius * 0.8, radius, tintOf(color, 0.9 - 0.3 * n));
  }
}
