// The level from above: floors shaded by height, their walls and drops, and what is built into them.

import { circle, outline, paint, stroke, trace } from "../canvas.js";
import { faded, heightColor, linkColor, sideColor } from "../colors.js";
import { along, clamp, distance, dot, topOf, middle, split, UP } from "../level/vectors.js";

/** @import { Tile } from "../level/floors.js" */
/** @import { DrawableLevel } from "../level/drawable.js" */
/** @import { Xyz } from "../records.js" */
/** @typedef {Omit<import("../session.js").Pen, "frame">} Pen */

const WALL = "#b4c6de";
const BAND = 0.25; // half heights of a body: floors so close in height are drawn in one go

/** @param {Pen} pen @param {DrawableLevel} site @param {number} cut */
export function drawGround(pen, site, cut) {
  const { context, scale } = pen;
  const shown = site.tiles.flatMap((tile) => under(tile, cut));
  const thickness = clamp(site.rules.radius * scale * 3, 5, 16);
  traceTiles(pen, shown);
  stroke(context, site.sketched ? faded(WALL, 0.45) : "#151b27", site.sketched ? 3 : thickness * 1.6);
  for (const band of bandsOf(shown, BAND * site.rules.half_height)) {
    traceLines(
      pen,
      band.flatMap((tile) => tile.ledges),
    );
    context.lineCap = "butt"; // or the shadows of a stair's steps would pile up
    for (const share of [2, 1.2, 0.6]) stroke(context, "#04060a30", thickness * share);
    context.lineCap = "round";
    fillBand(pen, band, site);
    traceLines(
      pen,
      band.flatMap((tile) => tile.ledges),
    );
    stroke(context, faded(WALL, 0.32), 1);
    traceLines(
      pen,
      band.flatMap((tile) => tile.walls),
    );
    stroke(context, faded(WALL, 0.8), 1.25);
  }
  // The floors that are hidden or cut off show through as a trace.
  traceLines(
    pen,
    site.tiles.flatMap((tile) => [...tile.walls, ...tile.ledges]),
  );
  stroke(context, faded(WALL, 0.15), 1);
  tintBases(pen, site, shown);
  for (const device of site.level.devices) if (device.low[2] < cut) drawDevice(pen, device, site);
}

/** Begin a path. @param {Pen} pen @param {Tile[]} tiles */
export function traceTiles({ context, at }, tiles) {
  context.beginPath();
  for (const tile of tiles) trace(context, tile.corners.map(at), true);
}

/** Begin a path. @param {Pen} pen @param {Xyz[][]} lines */
export function traceLines({ context, at }, lines) {
  context.beginPath();
  for (const line of lines) trace(context, line.map(at));
}

/** The part of a tile under the cut. @param {Tile} tile @param {number} cut @returns {Tile[]} */
function under(tile, cut) {
  if (tile.high[2] < cut) return [tile];
  const [, corners] = split(tile.corners, { normal: UP, offset: cut });
  return corners.length ? [{ ...tile, corners, walls: [], ledges: [] }] : [];
}

/** @param {Tile[]} tiles the lowest first @param {number} height */
function bandsOf(tiles, height) {
  /** @type {Tile[][]} */
  const bands = [];
  for (const tile of tiles) {
    const last = bands.at(-1);
    if (last && tile.z - last[0].z < height) last.push(tile);
    else bands.push([tile]);
  }
  return bands;
}

/** @param {Pen} pen @param {Tile[]} band @param {DrawableLevel} site */
function fillBand(pen, band, site) {
  const { context, at } = pen;
  /** @param {number} z */
  const shade = (z) => `rgb(${heightColor(site.shade(z)).join(" ")})`;
  /** The stroke hides the seams between tiles. @param {Tile[]} tiles @param {string | CanvasGradient} color */
  const lay = (tiles, color) => {
    traceTiles(pen, tiles);
    paint(context, color);
    stroke(context, color, 1.01);
  };
  /** @param {Tile} tile */
  const slopes = (tile) => tile.high[2] - tile.low[2] > BAND * site.rules.half_height && tile.normal[2] < 1;
  lay(
    band.filter((tile) => !slopes(tile)),
    shade(band[0].z),
  );
  for (const tile of band.filter(slopes)) {
    const foot = tile.corners.reduce((a, b) => (a[2] <= b[2] ? a : b));
    const rise = tile.high[2] - foot[2];
    /** @type {Xyz} */
    const downhill = [tile.normal[0], tile.normal[1], 0];
    const head = along(foot, downhill, (-rise * tile.normal[2]) / (dot(downhill, downhill) || 1));
    const gradient = context.createLinearGradient(...at(foot), ...at(head));
    for (const share of [0, 0.5, 1]) gradient.addColorStop(share, shade(foot[2] + rise * share));
    lay([tile], gradient);
  }
}

/** Each side's colour spreads over the floor round its base. @param {Pen} pen @param {DrawableLevel} site @param {Tile[]} tiles */
function tintBases(pen, site, tiles) {
  const reach = distance(site.box.low, site.box.high) * pen.scale * 0.24;
  traceTiles(pen, tiles);
  for (const [side, base] of Object.entries(site.level.bases)) {
    const glow = pen.context.createRadialGradient(...pen.at(base), 0, ...pen.at(base), reach);
    for (const [share, opacity] of [
      [0, 0.24],
      [0.45, 0.09],
      [1, 0],
    ])
      glow.addColorStop(share, faded(sideColor(side), opacity));
    paint(pen.context, glow);
  }
}

/** @param {Pen} pen @param {import("../records.js").Device} device @param {DrawableLevel} site */
function drawDevice({ context, at, scale }, device, site) {
  const color = linkColor(device.kind);
  const corners = topOf(device);
  const centre = middle(corners);
  // A pit's trigger may span the level, far below it; that is no place on the map.
  if (device.kind === "hazard" && device.high[2] < site.box.low[2] - 2 * site.rules.half_height) return;
  if (device.kind === "hazard")
    context.globalCompositeOperation = site.isCovered(centre, Infinity) ? "destination-over" : "source-over";
  if (device.target)
    circle(context, at(centre), clamp((distance(corners[0], corners[2]) * scale) / 3, 4, 18));
  else outline(context, corners.map(at), true);
  paint(context, faded(color, 0.16));
  stroke(context, faded(color, device.kind === "hazard" ? 0.25 : 0.7), 1.2);
  context.globalCompositeOperation = "source-over";
  if (!device.target) return;
  outline(context, [at(centre), at(device.target)]);
  stroke(context, faded(color, 0.4), 1.2, [1, 5]);
  circle(context, at(device.target), 2);
  paint(context, faded(color, 0.6));
}
