// Bots from above: what they can see, where they are going, and what they fire.

import { circle, outline, paint, stroke } from "../canvas.js";
import { ACCENT, faded, GROUND, itemColor, sideColor, SPARK, WHITE } from "../colors.js";
import { along, clamp, heading, mix, UP } from "../level/vectors.js";

/** @import { DrawableLevel } from "../level/drawable.js" */
/** @import { Body } from "../records.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Pen, Session } from "../session.js" */

const CONE_RAYS = 20;
const CONE_RADII = 26; // of a body: how far a cone is drawn, which is far less than a bot sees
const TRAIL_SECONDS = 0.12; // of a missile's flight

/** @param {Session} session @param {number | null} id */
const colorOf = (session, id) => sideColor(session.seat(id)?.side);

/** The field of view, as far as the walls. @param {Pen} pen @param {Body} body @param {Session} session @param {DrawableLevel} site */
export function drawCone({ context, at, scale }, body, session, { solid, rules }) {
  const angle = rules.view_angles[session.seat(body.id)?.skill ?? 0] ?? Math.PI / 2;
  const selected = body.id === session.selected;
  const pixels = clamp(CONE_RADII * rules.radius * scale, 36, 110) * (selected ? 1.5 : 1);
  const eye = along(body.position, UP, rules.eye_height);
  const rim = Array.from({ length: CONE_RAYS + 1 }, (_, n) => {
    const end = along(eye, heading(body.yaw + angle * (n / CONE_RAYS - 0.5)), pixels / scale);
    return at(mix(eye, end, solid.sight(eye, end)));
  });
  const glow = context.createRadialGradient(...at(eye), 0, ...at(eye), pixels);
  glow.addColorStop(0, faded(colorOf(session, body.id), selected ? 0.6 : 0.42));
  glow.addColorStop(1, faded(colorOf(session, body.id), 0));
  outline(context, [at(eye), ...rim]);
  paint(context, glow);
}

/** @param {Pen} pen @param {Scene} scene @param {Session} session @param {boolean} all or only the selected */
export function drawRoutes({ context, at, frame }, { intents }, session, all) {
  for (const { player, route, destination } of intents) {
    const body = frame.players.find((each) => each.id === player);
    const selected = player === session.selected;
    if (!body || !(all || selected)) continue;
    const color = selected ? ACCENT : faded(colorOf(session, player), 0.75);
    outline(context, [body.position, ...route].map(at));
    stroke(context, color, selected ? 1.8 : 1.3, selected ? [5, 5] : undefined);
    if (!destination) continue;
    circle(context, at(destination), 4);
    stroke(context, color, 1.6);
  }
}

/** @param {Pen} pen @param {Scene} scene @param {Session} session */
export function drawFire({ context, at, frame }, { tracers, deaths }, session) {
  for (const { player, position, glow } of deaths) {
    const [x, y] = at(position);
    outline(context, [
      [x - 4, y - 4],
      [x + 4, y + 4],
      [x, y],
      [x + 4, y - 4],
      [x - 4, y + 4],
    ]);
    stroke(context, faded(colorOf(session, player), Math.min(2 * glow, 0.9)), 2.2);
    if (glow < 0.85) continue;
    circle(context, [x, y], 8 + 130 * (1 - glow));
    stroke(context, faded(colorOf(session, player), (glow - 0.85) * 6), 2);
  }
  for (const { player, start, end, glow } of tracers) {
    outline(context, [at(start), at(end)]);
    stroke(context, faded(colorOf(session, player), 0.75 * glow), 1);
    circle(context, at(end), 1 + 1.5 * glow);
    paint(context, faded(SPARK, glow));
  }
  for (const { owner, position, velocity } of frame.missiles) {
    outline(context, [at(along(position, velocity, -TRAIL_SECONDS)), at(position)]);
    stroke(context, faded(colorOf(session, owner), 0.6), 2.5);
    circle(context, at(position), 2.2);
    paint(context, SPARK);
  }
}

/**
 * A bot under a floor is hollow, and one above the cut is faint.
 * @param {Pen} pen @param {Body} body @param {Scene} scene @param {Session} session @param {DrawableLevel} site @param {number} cut
 * @returns {import("../labels.js").Figure}
 */
export function drawBot({ context, at, scale }, body, { hurt }, session, site, cut) {
  const [[x, y], color] = [at(body.position), colorOf(session, body.id)];
  const radius = clamp(site.rules.radius * scale * 1.3, 6, 15);
  const [aheadX, aheadY] = at(along(body.position, heading(body.yaw), 1));
  const facing = Math.atan2(aheadY - y, aheadX - x);
  const covered = site.isCovered(body.position, cut);
  const wound = hurt.get(body.id);
  context.globalAlpha = body.position[2] - site.rules.half_height > cut ? 0.35 : 1;
  if (wound || body.powered) {
    circle(context, [x, y], radius + 4);
    paint(context, wound ? faded(WHITE, 0.55 * wound) : faded(itemColor("powerup"), 0.7));
  }
  context.beginPath();
  context.arc(x, y, radius, facing + 0.95, facing - 0.95);
  context.lineTo(x + Math.cos(facing) * radius * 1.75, y + Math.sin(facing) * radius * 1.75);
  context.closePath();
  stroke(context, GROUND, 4);
  paint(context, covered ? GROUND : color);
  stroke(context, covered ? color : faded(WHITE, 0.85), covered ? 2 : 1.1);
  context.globalAlpha = 1;
  if (body.id === session.selected) {
    circle(context, [x, y], radius + 6.5);
    stroke(context, ACCENT, 2);
  }
  const clearance = Math.max(radius + (body.id === session.selected ? 9 : 5), body.has_flag ? 22 : 0);
  return { body, x, y, clearance };
}
