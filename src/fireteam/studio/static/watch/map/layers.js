// The layers that do not move: graph, regions and heat.

import { caption, circle, paint, stroke, trace } from "../canvas.js";
import { faded, heatColor, linkColor, sideColor } from "../colors.js";
import { boxOf, distance, middle, ringOf } from "../level/vectors.js";
import { traceLines, traceTiles } from "./ground.js";

/** @import { DrawableLevel } from "../level/drawable.js" */
/** @import { Pen } from "./ground.js" */
/** @typedef {{cell: number, cells: [x: number, y: number, z: number, ticks: number][]}} Heat */

const REGION_COLORS = ["gold", "green", "purple", "cyan", "orange", "pink", "lime", "teal"].map(sideColor);
const MAX_HEAT_CELLS = 1000; // along a side

/** @param {Pen} pen @param {DrawableLevel} site @param {number} cut */
export function drawGraph(pen, { level: { nodes, links } }, cut) {
  const shown = links.filter(([from, to]) => nodes[from]?.[2] < cut && nodes[to]?.[2] < cut);
  for (const kind of new Set(["walk", ...shown.map((link) => link[2])])) {
    const lines = shown.filter((link) => link[2] === kind).map(([from, to]) => [nodes[from], nodes[to]]);
    traceLines(pen, lines);
    stroke(pen.context, faded(linkColor(kind), kind === "walk" ? 0.16 : 0.45), 0.8);
  }
  for (const node of nodes.filter((each) => each[2] < cut)) {
    circle(pen.context, pen.at(node), 1.5);
    paint(pen.context, "#cfe2f7");
  }
}

/** @param {DrawableLevel} site @returns {[name: string, color: string][]} */
function regionColors({ level }) {
  return Object.keys(level.regions).map((name, n) => [
    name,
    name === "red" || name === "blue" ? sideColor(name) : REGION_COLORS[n % REGION_COLORS.length],
  ]);
}

/** @param {Pen} pen @param {DrawableLevel} site @param {number} cut */
export function drawRegions(pen, site, cut) {
  const { context, at } = pen;
  const { nodes, regions } = site.level;
  const shown = regionColors(site).map(([name, color]) => {
    return { name, color, places: regions[name].map((n) => nodes[n]).filter((node) => node?.[2] < cut) };
  });
  clipToFloor(pen, site, cut);
  for (const { color, places } of shown) {
    context.beginPath();
    for (const place of places) trace(context, ringOf(place, 11 * site.rules.radius, 16).map(at), true);
    paint(context, faded(color, 0.26));
  }
  context.restore();
  for (const { name, color, places } of shown.filter((each) => each.places.length)) {
    const centre = middle(places);
    const [x, y] = at(places.reduce((a, b) => (distance(a, centre) <= distance(b, centre) ? a : b)));
    caption(context, name.toUpperCase(), [x, y + 22], color, 11);
  }
}

/** @param {Pen} pen @param {DrawableLevel} site @param {number} cut @param {Heat} heat */
export function drawHeat(pen, site, cut, { cell, cells }) {
  const { low, high } = boxOf([site.box.low, site.box.high], 2 * cell);
  const [left, bottom] = low.map((part) => Math.floor(part / cell));
  const [columns, rows] = [0, 1].map((axis) =>
    Math.min(Math.ceil((high[axis] - low[axis]) / cell) + 1, MAX_HEAT_CELLS),
  );
  const ticks = new Float32Array(columns * rows);
  for (const [x, y, z, count] of cells) {
    const [column, row] = [x - left, y - bottom];
    if (z * cell >= cut || column < 1 || row < 1 || column >= columns - 1 || row >= rows - 1) continue;
    for (const dy of [-1, 0, 1])
      for (const dx of [-1, 0, 1])
        ticks[(row + dy) * columns + column + dx] += count / 2 ** (dx * dx + dy * dy);
  }
  // A bot that stands still would outshine all the rest.
  const visited = ticks.filter((count) => count > 0).sort();
  const hottest = visited[Math.floor(visited.length * 0.99)] ?? 1;
  const image = new ImageData(columns, rows);
  ticks.forEach((count, n) => {
    const share = (count / hottest) ** 0.6;
    image.data.set([...heatColor(share), Math.min(share * 520, 215)], 4 * n);
  });
  const picture = new OffscreenCanvas(columns, rows);
  picture.getContext("2d")?.putImageData(image, 0, 0);
  const [origin, across, up] = [
    [0, 0],
    [1, 0],
    [0, 1],
  ].map(([x, y]) => pen.at([(left + x) * cell, (bottom + y) * cell]));
  clipToFloor(pen, site, cut);
  pen.context.transform(
    across[0] - origin[0],
    across[1] - origin[1],
    up[0] - origin[0],
    up[1] - origin[1],
    ...origin,
  );
  pen.context.drawImage(picture, 0, 0);
  pen.context.restore();
}

/** Until the context is restored. @param {Pen} pen @param {DrawableLevel} site @param {number} cut */
function clipToFloor(pen, site, cut) {
  pen.context.save();
  traceTiles(
    pen,
    site.tiles.filter((tile) => tile.low[2] < cut),
  );
  pen.context.clip();
}
