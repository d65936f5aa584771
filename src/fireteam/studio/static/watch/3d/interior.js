// The level as it looks from within: in daylight, with marked edges, under a sky.

import { blend } from "../colors.js";
import { facesToDraw } from "../level/faces.js";
import { LEVEL_ENOUGH } from "../level/floors.js";
import { along, cross, distance, dot, minus, unit, UP } from "../level/vectors.js";
import { addDevice, baseTinter, divide, PANELS } from "./level.js";
import { Mesh, SHINING, SKY, tintOf } from "./mesh.js";

/** @import { DrawableLevel } from "../level/drawable.js" */
/** @import { Xyz } from "../records.js" */

// Grey and sand, against which every side's colour stands out.
const WALL = [176, 174, 172];
const CEILING = [128, 130, 138];
const FLOORS = { low: [92, 104, 112], high: [178, 160, 126] };
const LEDGE = tintOf("#f2c84b", 0.85);

/** The faces, and the trim that lies on them. @param {DrawableLevel} site */
export function interiorOf(site) {
  const [faces, trim] = [new Mesh(), new Mesh()];
  const size = distance(site.box.low, site.box.high);
  const nearBases = baseTinter(site, 0.3, 0.4 * size);

  /** @param {Xyz} corner @param {Xyz} normal @param {number} offset of its plane */
  function tintAt(corner, normal, offset) {
    const floor = blend(FLOORS.low, FLOORS.high, site.shade(corner[2]));
    const color = normal[2] > LEVEL_ENOUGH ? floor : normal[2] < -LEVEL_ENOUGH ? CEILING : WALL;
    // Each wall has a tone of its own, so that one shows against another behind it.
    const tone = Math.abs(normal[2]) > LEVEL_ENOUGH ? 1 : 1 + 0.11 * Math.sin(Math.round(offset) * 0.37);
    return [...nearBases(color, corner).map((part) => (tone * part) / 255), 1];
  }

  const panels = site.sketched ? site.tiles : facesToDraw(site, true);
  const roofs = panels.filter(({ normal }) => normal[2] < -0.99);
  const sky = roofs.reduce((most, { corners }) => Math.max(most, corners[0][2]), site.box.high[2]);
  for (const { corners, normal } of panels)
    if (normal[2] < -0.99 && corners[0][2] > sky - 1) faces.polygon(corners, [0, 0, 0, 1], SKY);
    else
      for (const panel of divide(corners, size / PANELS))
        faces.polygon(panel, (corner) => tintAt(corner, normal, dot(normal, corners[0])), normal);
  for (const tile of site.tiles) addEdges(trim, tile, site.rules.radius);
  for (const device of site.level.devices) addDevice(trim, device, site);
  return { faces, trim };
}

/** Shade where a floor meets a wall, and a stripe where it ends at a drop.
 * @param {Mesh} trim @param {import("../level/floors.js").Tile} tile @param {number} radius */
function addEdges(trim, { walls, ledges, normal }, radius) {
  /** @param {Xyz[]} edge @param {Xyz} off the face @param {Xyz} way @param {number} width @param {number[]} tint @param {number} [fade] */
  function strip(edge, off, way, width, tint, fade = 1) {
    const [a, b] = edge.map((corner) => along(corner, off, 0.05 * radius));
    const corners = [a, b, along(b, way, width), along(a, way, width)];
    const faded = [...tint.slice(0, 3), tint[3] * fade];
    trim.polygon(corners, (corner) => (corner === a || corner === b ? tint : faded), SHINING);
  }
  /** @param {Xyz[]} edge */
  const inward = ([from, to]) => unit(cross(normal, minus(to, from)));
  for (const edge of walls) {
    strip(edge, UP, inward(edge), 1.6 * radius, [0, 0, 0.03, 0.4], 0);
    strip(edge.toReversed(), inward(edge), UP, 0.7 * radius, [0.05, 0.06, 0.1, 0.55]);
  }
  for (const edge of ledges) strip(edge, UP, inward(edge), 0.3 * radius, LEDGE);
}
