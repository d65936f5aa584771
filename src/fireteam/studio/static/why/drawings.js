// On the map: what the selected bot has drawn, and where its journeys have gone wrong.

import { caption, circle, outline, paint, stroke } from "../watch/canvas.js";
import { faded, GROUND, heatColor, WHITE } from "../watch/colors.js";
import { countUpTo } from "../watch/recording.js";
import { spellValue } from "./format.js";

/** @import { Pen } from "../watch/session.js" */
/** @import { Moment, Xyz } from "./types.js" */
/** @typedef {{kind: string, places: Xyz[], values: number[], label: string, color: string, radius: number}} Drawing */

export const TROUBLE_COLOR = "#ff7a80";
const TROUBLE_SECONDS = 2; // for which the latest refusal or alarm stays on the map
const LEAST_RADIUS = 4; // pixels

/** @param {Pen} pen @param {Moment | null} moment @param {import("./calls.js").Navigation[]} events */
export function drawingsOverlay(pen, moment, events) {
  if (!moment?.code) return;
  Object.assign(pen.context, { textAlign: "center", textBaseline: "middle" });
  for (const drawing of moment.drawings) (drawing.kind === "heat" ? drawHeat : drawShape)(pen, drawing);
  for (const { places } of moment.code.taboos) drawTrouble(pen, places, "");
  const [first, last] = [moment.time - TROUBLE_SECONDS, moment.time].map((time) => countUpTo(events, time));
  const trouble = events.slice(first, last).findLast(({ event, place }) => place && event !== "arrived");
  if (trouble?.place) drawTrouble(pen, [trouble.place], trouble.event);
}

/** @param {Pen} pen @param {Drawing} drawing */
function drawShape({ context, at, scale }, { kind, places, label, color, radius }) {
  const pixels = places.map(at);
  const end = pixels.at(-1);
  if (!end) return;
  const size = kind === "point" ? Math.max(radius * scale, LEAST_RADIUS) : 0;
  if (kind === "point") circle(context, end, size);
  else outline(context, pixels);
  stroke(context, faded(GROUND, 0.6), 4);
  if (kind === "point") paint(context, faded(color, radius ? 0.14 : 1));
  stroke(context, color, 1.8);
  if (label) caption(context, label, [end[0], end[1] + size + 10], color, 11);
}

/** @param {Pen} pen @param {Drawing} drawing */
function drawHeat({ context, at, scale }, { places, values, label, radius }) {
  if (!values.length) return;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  /** @param {number} share */
  const color = (share) => `rgb(${heatColor(share).join(" ")} / ${Math.min(0.18 + 2 * share, 0.75)})`;
  for (const n of [...values.keys()].sort((a, b) => values[a] - values[b])) {
    circle(context, at(places[n]), Math.max(radius * scale, 2));
    paint(context, color(high > low ? (values[n] - low) / (high - low) : 0.5));
  }
  const [left, top, width] = [64, 14, 96];
  const ramp = context.createLinearGradient(left, 0, left + width, 0);
  for (const share of [0, 0.25, 0.5, 0.75, 1]) ramp.addColorStop(share, color(share));
  context.fillStyle = ramp;
  context.fillRect(left, top, width, 6);
  context.textAlign = "start";
  caption(context, `${label} ${spellValue(low)} to ${spellValue(high)}`.trim(), [left + width + 8, top + 3], WHITE, 11);
  context.textAlign = "center";
}

/** A barred ring at a place, or at both ends of a link. @param {Pen} pen @param {Xyz[]} places @param {string} label */
function drawTrouble({ context, at }, places, label) {
  outline(context, places.map(at));
  stroke(context, TROUBLE_COLOR, 1.5, [2, 4]);
  for (const [x, y] of places.map(at)) {
    circle(context, [x, y], 9);
    context.moveTo(x - 6, y + 6);
    context.lineTo(x + 6, y - 6);
    stroke(context, TROUBLE_COLOR, 1.8);
    if (label) caption(context, label, [x, y + 22], TROUBLE_COLOR, 11);
  }
}
