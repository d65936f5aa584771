// The name and health beside each bot, in either view.

import { font, paint, stroke } from "./canvas.js";
import { ACCENT, GROUND, healthColor, sideColor, WHITE } from "./colors.js";

/** @typedef {{body: import("./records.js").Body, x: number, y: number, clearance: number}} Figure a bot on the screen */

const HEIGHT = 17; // pixels
const MAX_LETTERS = 18;
const FULL_HEALTH = 100;
const PICK_PIXELS = 18;

/** @param {Figure[]} figures @param {number} x @param {number} y */
export function figureAt(figures, x, y) {
  /** @param {Figure} each */
  const far = (each) => Math.hypot(each.x - x, each.y - y);
  return figures
    .filter((each) => far(each) < Math.max(PICK_PIXELS, each.clearance))
    .sort((a, b) => far(a) - far(b))
    .at(0);
}

/** @param {CanvasRenderingContext2D} context @param {Figure[]} figures @param {import("./session.js").Session} session @param {boolean} all or only the selected */
export function drawLabels(context, figures, session, all) {
  context.font = font(10.5);
  /** @type {{x: number, y: number, width: number}[]} */
  const taken = figures.map(({ x, y }) => ({ x, y, width: 10 }));
  /** @param {Figure} each */
  const isSelected = (each) => each.body.id === session.selected;
  for (const figure of [
    ...figures.filter(isSelected),
    ...figures.filter((each) => all && !isSelected(each)),
  ]) {
    const { body, x, y, clearance } = figure;
    const seat = session.seat(body.id);
    const name = seat?.name.slice(0, MAX_LETTERS) ?? "?";
    const width = Math.ceil(context.measureText(name).width) + 10;
    const [rise, aside] = [clearance + HEIGHT / 2 + 1, clearance + width / 2 + 1];
    const offsets = [
      [0, -rise],
      [0, rise],
      [aside, 0],
      [-aside, 0],
      [0, -rise - HEIGHT - 1],
      [0, rise + HEIGHT + 1],
    ];
    const places = offsets.map(([dx, dy]) => ({ x: x + dx, y: y + dy, width }));
    const place =
      places.find((a) =>
        taken.every(
          (b) => Math.abs(a.x - b.x) >= (a.width + b.width) / 2 || Math.abs(a.y - b.y) >= HEIGHT - 2,
        ),
      ) ?? places[0];
    taken.push(place);
    const [left, top] = [place.x - width / 2, place.y - HEIGHT / 2];
    context.beginPath();
    context.roundRect(left, top, width, HEIGHT, 4);
    paint(context, `${GROUND}d0`);
    if (isSelected(figure)) stroke(context, ACCENT, 1);
    context.fillStyle = isSelected(figure) ? WHITE : sideColor(seat?.side);
    context.fillText(name, place.x, top + 7.5);
    context.fillStyle = healthColor(body.health);
    context.fillRect(left + 4, top + HEIGHT - 3.5, (width - 8) * Math.min(body.health / FULL_HEALTH, 1), 1.5);
  }
}
