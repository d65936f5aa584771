// A mode's zones, targets and markers, from above.

import { caption, circle, outline, paint, stroke } from "../canvas.js";
import { faded, GROUND, markerColor, WHITE } from "../colors.js";

/** @import { Pen } from "../session.js" */

const LEAST_RADIUS = 7; // pixels
const AROUND_PLAYER = 14;

/** @param {Pen} pen */
export function drawMarkers({ context, at, scale, frame }) {
  for (const { kind, position, radius, side, label, progress, player } of frame.markers) {
    const [[x, y], color] = [at(position), markerColor(side)];
    const size = Math.max(radius * scale, player === null ? LEAST_RADIUS : AROUND_PLAYER);
    circle(context, [x, y], size);
    if (kind !== "marker") paint(context, faded(color, kind === "zone" ? 0.16 : 0.4));
    else if (player === null) paint(context, color);
    stroke(context, faded(color, 0.9), player === null ? 1.6 : 2.5);
    for (const turn of kind === "target" ? [-0.7, 0.7] : []) {
      outline(context, [
        [x - 0.7 * size, y - turn * size],
        [x + 0.7 * size, y + turn * size],
      ]);
      stroke(context, color, 1.6);
    }
    if (progress) {
      context.beginPath();
      context.arc(x, y, size + 4, -Math.PI / 2, (2 * progress - 0.5) * Math.PI);
      stroke(context, GROUND, 5);
      stroke(context, WHITE, 3);
    }
    if (label) caption(context, label, [x, y + size + 14], WHITE, 11.5);
  }
}
