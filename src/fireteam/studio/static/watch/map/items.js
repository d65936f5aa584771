// Items, flags and points, from above.

import { caption, circle, outline, paint, stroke } from "../canvas.js";
import { faded, GROUND, itemColor, sideColor, WHITE } from "../colors.js";
import { clamp } from "../level/vectors.js";
import { plain } from "../format.js";

/** @import { Context, Pixel } from "../canvas.js" */
/** @import { DrawableLevel } from "../level/drawable.js" */
/** @import { Pen } from "../session.js" */

const NAMED_FROM = 7; // pixels to a body's radius, from which weapons and power-ups are named

/** Outlines of size 1, as x, y, x, y and so on. @type {Map<string, number[]>} */
const SHAPES = new Map([
  ["weapon", [0, -1.15, 1.15, 0, 0, 1.15, -1.15, 0]],
  [
    "health",
    [
      -0.3, -0.9, 0.3, -0.9, 0.3, -0.3, 0.9, -0.3, 0.9, 0.3, 0.3, 0.3, 0.3, 0.9, -0.3, 0.9, -0.3, 0.3, -0.9,
      0.3, -0.9, -0.3, -0.3, -0.3,
    ],
  ],
  ["armor", [-0.9, -0.8, 0, -1.05, 0.9, -0.8, 0.8, 0.4, 0, 1.15, -0.8, 0.4]],
  ["powerup", [0, -1.6, 0.45, -0.45, 1.6, 0, 0.45, 0.45, 0, 1.6, -0.45, 0.45, -1.6, 0, -0.45, -0.45]],
]);
const SMALL = [-0.4, -0.4, 0.4, -0.4, 0.4, 0.4, -0.4, 0.4];

/** @param {Pen} pen @param {DrawableLevel} site @param {number} cut */
export function drawItems({ context, at, scale, frame }, { level, rules }, cut) {
  const size = clamp(rules.radius * scale * 1.5, 3.4, 7);
  const empty = new Set(frame.empty_spots);
  for (const [n, item] of [...level.spots, ...frame.loose_items].entries()) {
    if (item.position[2] >= cut) continue;
    const [category, [x, y]] = [rules.items[item.type], at(item.position)];
    const shape = SHAPES.get(category) ?? SMALL;
    const there = n >= level.spots.length || !empty.has(item.id);
    context.beginPath();
    for (let corner = 0; corner < shape.length; corner += 2)
      context.lineTo(x + shape[corner] * size, y + shape[corner + 1] * size);
    paint(context, itemColor(category) + (there ? "d8" : "30"));
    if (there && rules.radius * scale >= NAMED_FROM && (category === "weapon" || category === "powerup"))
      caption(context, plain(item.type), [x, y + size + 9], itemColor(category), 10);
  }
}

/** @param {Pen} pen @param {DrawableLevel} site */
export function drawPlaces({ context, at, scale, frame }, { level, rules }) {
  const radius = clamp(rules.radius * scale * 4, 12, 36);
  /** @param {number[]} position @param {string} color @param {boolean} held */
  const ring = (position, color, held) => {
    circle(context, at(position), radius);
    paint(context, faded(color, held ? 0.28 : 0.08));
    stroke(context, faded(color, 0.9), 1.6, held ? undefined : [3, 4]);
  };
  for (const { side, state } of frame.flags)
    if (level.bases[side]) ring(level.bases[side], sideColor(side), state === "home");
  for (const { name, owner, position, resting } of frame.points) {
    if (!position) continue;
    const [x, y] = at(position);
    ring(position, sideColor(owner), !resting && owner !== null);
    circle(context, [x, y], radius * 0.35);
    paint(context, sideColor(owner));
    caption(context, name, [x, y + radius + 10], WHITE, 11.5);
  }
}

/** @param {Pen} pen @param {DrawableLevel} site */
export function drawFlags({ context, at, frame }, { level }) {
  for (const flag of frame.flags) {
    const position = flag.position ?? (flag.state === "home" ? level.bases[flag.side] : null);
    if (!position) continue;
    const [[x, y], color] = [at(position), sideColor(flag.side)];
    if (flag.state !== "home") {
      const pulse = (frame.time * 0.9) % 1;
      circle(context, [x, y], 12 + 16 * pulse);
      stroke(context, faded(color, 0.9 * (1 - pulse)), 2);
    }
    drawFlag(context, flag.state === "taken" ? [x + 4, y - 1] : [x - 3, y + 7], color);
  }
}

/** @param {Context} context @param {Pixel} foot @param {string} color */
function drawFlag(context, [x, y], color) {
  outline(context, [
    [x, y],
    [x, y - 19],
    [x + 14, y - 14],
    [x, y - 8.5],
  ]);
  stroke(context, GROUND, 4);
  paint(context, color);
  stroke(context, WHITE, 1.3);
}
