// What is drawn flat over the 3D picture: a crosshair, and the names of items and places.

import { caption, circle, paint, stroke } from "../canvas.js";
import { GROUND, WHITE } from "../colors.js";
import { plain } from "../format.js";
import { along, distance, UP } from "../level/vectors.js";
import { itemsIn } from "./figures.js";
import { colorOfItem } from "./models.js";

/** @import { Context, Pixel } from "../canvas.js" */

const NAMED_RADII = 30; // of a body, within which an item is named

/** @param {Context} context @param {Pixel} centre */
export function drawCrosshair(context, centre) {
  drawRays(context, centre, 0, [5, 11], WHITE);
  circle(context, centre, 1.3);
  stroke(context, `${GROUND}b0`, 2);
  paint(context, WHITE);
}

/** Four strokes round a point. @param {Context} context @param {Pixel} centre @param {number} angle
 * @param {[number, number]} reach pixels from and to @param {string} color */
export function drawRays(context, [x, y], angle, [from, to], color) {
  context.beginPath();
  for (let n = 0; n < 4; n++) {
    const [dx, dy] = [Math.cos(angle + (n * Math.PI) / 2), Math.sin(angle + (n * Math.PI) / 2)];
    context.moveTo(x + dx * from, y + dy * from);
    context.lineTo(x + dx * to, y + dy * to);
  }
  stroke(context, `${GROUND}b0`, 4);
  stroke(context, color, 2);
}

/** Points, and a mode's markers. @param {Context} context @param {import("../records.js").Frame} frame
 * @param {(place: import("../records.js").Xyz, heights: number) => Pixel | null} over @param {number} [own] whose eyes look */
export function namePlaces(context, { points, markers }, over, own) {
  for (const { name, position } of points) {
    const pixel = position && over(position, 5);
    if (pixel) caption(context, name, pixel, WHITE, 12);
  }
  for (const { label, position, progress, player } of markers) {
    const pixel = player !== own && over(position, 5.5);
    const text = [label, progress && `${Math.round(100 * progress)}%`].filter(Boolean).join(" ");
    if (pixel && text) caption(context, text, pixel, WHITE, 12);
  }
}

/** The nearest of each type. @param {Context} context @param {import("../records.js").Frame} frame
 * @param {import("./camera.js").Camera} camera @param {(place: import("../records.js").Xyz) => Pixel | null} project */
export function nameItems(context, frame, { site, eye }, project) {
  const { radius, half_height: half, items } = site.rules;
  const near = itemsIn(frame, site).filter(({ position }) => distance(position, eye) < NAMED_RADII * radius);
  const named = new Set();
  for (const { type, position } of near.sort(
    (a, b) => distance(a.position, eye) - distance(b.position, eye),
  )) {
    const pixel = project(along(position, UP, 0.4 * half));
    if (!pixel || named.has(type) || site.solid.sight(eye, position) < 1) continue;
    named.add(type);
    caption(context, plain(type), pixel, colorOfItem(type, items[type]), 11);
  }
}
