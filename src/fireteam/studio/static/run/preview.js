// A small picture of a shipped map.

import { get } from "../common/api.js";
import { h } from "../common/dom.js";
import { report } from "../common/notices.js";
import { ACCENT, blend, sideColor } from "../watch/colors.js";

/**
 * @typedef {[x: number, y: number, side: string | null][]} Marks
 * @typedef {{shades: number[][], flags: Marks, points: Marks, spawns: Marks}} Sketch
 * @typedef {import("./choices.js").Mode["objectives"]} Objectives
 */

const LOW = [38, 49, 68]; // the colour of the lowest floor
const HIGH = [116, 134, 164];
const SCALE = 3; // pixels to a cell

/** @type {Map<string, Sketch>} */
const known = new Map();

/** @param {string} name @param {Objectives} objectives @param {AbortSignal} signal */
export function drawPreview(name, objectives, signal) {
  const canvas = h("canvas", { "aria-hidden": "true" });
  const sketch = known.get(name);
  if (sketch) paint(canvas, sketch, objectives);
  else
    get("/api/run/sketch", { file: name }, signal).then((sketch) => {
      known.set(name, sketch);
      paint(canvas, sketch, objectives);
    }, report);
  return canvas;
}

/** With its longer side across. @param {HTMLCanvasElement} canvas @param {Sketch} sketch @param {Objectives} objectives */
function paint(canvas, sketch, objectives) {
  const { shades, spawns } = sketch;
  const [rows, columns] = [shades.length, shades[0].length];
  const turned = rows > columns;
  canvas.width = SCALE * Math.max(rows, columns);
  canvas.height = SCALE * Math.min(rows, columns);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  if (turned) context.setTransform(0, SCALE, SCALE, 0, 0, 0);
  else context.setTransform(SCALE, 0, 0, -SCALE, 0, canvas.height);
  shades.forEach((row, y) => {
    for (let x = 0, end = 1; x < columns; x = end++) {
      while (row[end] === row[x]) end++;
      context.fillStyle = `rgb(${blend(LOW, HIGH, row[x] / 99)})`;
      if (row[x]) context.fillRect(x, y, end - x, 1);
    }
  });
  const marks = objectives ? sketch[objectives] : spawns;
  for (const [x, y, side] of marks) {
    context.fillStyle = side ? sideColor(side) : ACCENT;
    for (const [radius, alpha] of marks === spawns
      ? [[2, 1]]
      : [
          [9, 0.25],
          [4, 1],
        ]) {
      context.globalAlpha = alpha;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}
