// What moves, in 3D: bots, their fire, lifts, items, flags, points and a mode's markers.

import { ACCENT, DARK, itemColor, linkColor, markerColor, sideColor, SPARK, WHITE } from "../colors.js";
import { along, clamp, covers, distance, heading, topOf, middle, minus, mix } from "../level/vectors.js";
import { ringOf, sidesOf, UP } from "../level/vectors.js";
import { BLAST_SECONDS } from "./blasts.js";
import { Mesh, SHINING, tintOf } from "./mesh.js";
import { colorOfItem, footingOf, haloOf, legOf, modelOf, placed, trunkOf, weaponColor } from "./models.js";

/** @import { DrawableLevel } from "../level/drawable.js" */
/** @import { Body, Frame, Xyz } from "../records.js" */
/** @import { Placed } from "./models.js" */
/**
 * @typedef {object} Figures
 * @property {Placed[]} bodies which a spectator sees through walls
 * @property {Mesh} goals flags and targets, likewise
 * @property {Mesh} things
 * @property {Mesh} lights which are sheer
 * @property {Placed[]} models
 * @property {Placed[] | null} held in the hands of whoever looks; null if nobody's eyes do
 * @property {{position: Xyz, reach: number, tint: number[]}[]} lamps the most important first
 *
 * @typedef {object} Eyes through which the camera looks
 * @property {number} id
 * @property {number} kick of the weapon, from 1 at a shot to 0
 * @property {number} lowered the weapon, from 0 to 1 when it is out of the picture
 */

const TRUE_SIZE_RADII = 130; // of a body: further from the camera, figures are drawn larger than life
const MAX_GROWTH = 2.8;
const STRIDES = 11; // radians a second, of a runner's legs

const FLASH = new Mesh();
FLASH.gem([0, 0, 0], 1, 0, tintOf(SPARK), SHINING);

/**
 * @param {import("../scene.js").Scene & {blasts?: import("./blasts.js").Blast[]}} scene
 * @param {Pick<import("../session.js").Session, "seat" | "selected">} session
 * @param {Pick<import("../options.js").Options, "site" | "layers" | "cut">} look
 * @param {import("./camera.js").Camera} camera @param {Eyes} [eyes]
 */
export function figuresOf(scene, session, { site, layers, cut }, camera, eyes) {
  const [goals, things, lights] = [new Mesh(), new Mesh(), new Mesh()];
  /** @type {Figures} */
  const figures = { goals, things, lights, bodies: [], models: [], held: eyes ? [] : null, lamps: [] };
  const [{ frame }, { eye }] = [scene, camera];
  const { radius, half_height: half } = site.rules;
  /** @param {number | null} id */
  const colorOf = (id) => sideColor(session.seat(id)?.side);
  /** @param {Xyz} place */
  const growth = (place) => (eyes ? 1 : growthAt(place, eye, radius));
  const own = frame.players.find((body) => body.id === eyes?.id);
  const muzzle = own && eyes && addHeld(figures, own, eyes, camera, frame.time);
  for (const body of frame.players) {
    if (body === own) continue;
    const color = (scene.hurt.get(body.id) ?? 0) > 0.6 ? WHITE : colorOf(body.id);
    const size = growth(body.position);
    addBot(figures, body, color, frame, site, size);
    const floor = site.floorUnder(body.position);
    if (floor === null) continue;
    /** @type {Xyz} */
    const foot = [body.position[0], body.position[1], floor + 2];
    const ring =
      body.id === session.selected ? ACCENT : body.powered ? itemColor("powerup") : colorOf(body.id);
    figures.models.push(placed(footingOf(ring), foot, radius * size, 0));
  }
  for (const { player, route } of scene.intents) {
    const body = frame.players.find((each) => each.id === player);
    const selected = player === session.selected;
    if (!body || body === own || !(selected || layers.has("routes"))) continue;
    const line = [body.position, ...route].map((corner) => along(corner, UP, -0.85 * half));
    figures.lights.line(line, tintOf(selected ? ACCENT : colorOf(player), 0.9));
  }
  for (const { player, start, end, glow } of scene.tracers) {
    const weapon = frame.players.find((body) => body.id === player)?.weapon;
    const from = player === own?.id && muzzle ? along(start, minus(muzzle, eye), 1) : start;
    if (!eyes) lights.line([start, end], tintOf(colorOf(player), glow));
    else
      lights.rod(from, end, 0.03 * radius, tintOf(weapon ? weaponColor(weapon) : SPARK, glow ** 2), SHINING);
    if (distance(end, eye) > 3 * radius)
      lights.gem(end, 0.35 * radius * glow, 0, tintOf(SPARK, glow), SHINING);
  }
  for (const blast of scene.blasts ?? []) addBlast(figures, blast, frame.time);
  for (const { owner, weapon, position, velocity } of frame.missiles) {
    if (eyes && distance(position, eye) < 2 * radius) continue;
    const color = eyes ? weaponColor(weapon) : colorOf(owner);
    const tail = Math.min(0.08, (0.6 * distance(position, eye)) / (Math.hypot(...velocity) || 1));
    lights.rod(along(position, velocity, -tail), position, 0.08 * radius, tintOf(color, 0.55), SHINING);
    things.gem(position, 0.3 * radius * growth(position), 0, tintOf(eyes ? color : SPARK), SHINING);
    figures.lamps.push({ position, reach: 10 * radius, tint: tintOf(color, 0.9) });
  }
  for (const { player, position, glow } of scene.deaths) {
    const reach = radius * (1 + 4 * (1 - glow ** 6));
    figures.lights.hoop(
      along(position, UP, 3 - half),
      reach * 0.9,
      reach,
      tintOf(colorOf(player), glow * 0.8),
    );
  }
  if (layers.has("items")) addItems(figures, frame, site, cut, growth);
  addLifts(things, frame, site);
  addObjectives(figures, frame, site, growth, own);
  return figures;
}

/** Gives the place of the muzzle. @param {Figures} figures @param {Body} body @param {Eyes} eyes
 * @param {import("./camera.js").Camera} camera @param {number} time */
function addHeld(
  { held, lamps },
  body,
  { kick, lowered },
  { axes, eye, site, yaw, pitch, focus, aspect },
  time,
) {
  const [[right, up, ahead], { radius, run_speed }] = [axes, site.rules];
  const pace = body.on_ground ? Math.hypot(body.velocity[0], body.velocity[1]) / run_speed : 0;
  const [sway, bob] = [1, 2].map((beats) => 0.012 * pace * Math.sin((time * STRIDES * beats) / 2));
  const [down, aside] = [(0.83 + 1.2 * lowered) / focus + bob, (0.5 * aspect) / focus + sway]; // in any window
  const grip = along(
    along(along(eye, ahead, (1.15 - 0.1 * kick) * radius), right, aside * radius),
    up,
    -down * radius,
  );
  const muzzle = along(grip, heading(yaw + 0.12, pitch + 0.1), 0.58 * radius);
  if (!body.weapon || lowered >= 1) return muzzle;
  held?.push(
    placed(modelOf(body.weapon, "weapon"), grip, 0.42 * radius, yaw + 0.12, pitch + 0.1 + 0.08 * kick),
  );
  if (kick > 0.5) held?.push(placed(FLASH, muzzle, 0.09 * radius * kick, time * 40, time * 23));
  if (kick)
    lamps.push({ position: muzzle, reach: 12 * radius, tint: tintOf(weaponColor(body.weapon), kick * 0.7) });
  return muzzle;
}

/** @param {Figures} figures @param {import("./blasts.js").Blast} blast @param {number} now */
function addBlast({ lights, lamps }, { time, position, radius, weapon }, now) {
  const glow = 1 - (now - time) / BLAST_SECONDS;
  if (glow <= 0 || glow > 1) return;
  /** @param {number} size @param {string} color */
  const ball = (size, color) => {
    const profile = [-3, -2, -1, 0, 1, 2, 3].map((n) =>
      heading((n * Math.PI) / 6).map((part) => part * size),
    );
    lights.turned(position, profile, 12, 0, tintOf(color, 0.75 * glow), SHINING);
  };
  ball(0.55 * radius * (1 - glow ** 3), weaponColor(weapon));
  ball(0.3 * radius * glow, SPARK);
  lamps.push({ position, reach: 3 * radius, tint: tintOf(weaponColor(weapon), 1.2 * glow) });
}

/** A lift is a piston. Where its height was not recorded, a rider shows it. @param {Mesh} mesh @param {Frame} frame @param {DrawableLevel} site */
function addLifts(mesh, frame, { level, rules }) {
  for (const [n, lift] of level.devices.filter(({ kind }) => kind === "lift").entries()) {
    const platform = topOf(lift);
    const feet = frame.players
      .filter((body) => body.on_ground && covers(platform, body.position))
      .map((body) => body.position[2] - rules.half_height - lift.high[2]);
    const height = frame.lifts[n] ?? feet.find((z) => z > 0 && z < lift.rise + 2) ?? 0;
    /** @param {number} z @param {number} inset */
    const ring = (z, inset) => platform.map((corner) => along(mix(corner, middle(platform), inset), UP, z));
    const under = height - 0.3 * rules.half_height;
    mesh.loft([ring(lift.low[2] - lift.high[2], 0.02), ring(under, 0.02)], tintOf("#66708a"));
    mesh.loft([ring(under, 0), ring(height + 0.5, 0)], tintOf(linkColor("lift")));
    mesh.polygon(ring(height + 1.5, 0.15), tintOf(DARK));
  }
}

/** @param {Figures} figures @param {Body} body @param {string} color @param {Frame} frame @param {DrawableLevel} site @param {number} size */
function addBot({ bodies, models }, body, color, { time, pitches }, { rules }, size) {
  const [radius, half] = [rules.radius * size, rules.half_height * size];
  const centre = along(body.position, UP, half - rules.half_height);
  const [ahead, left, tall] = [heading(body.yaw), heading(body.yaw + Math.PI / 2), half / radius];
  /** In radii ahead and to the left, and half heights up. @param {number} x @param {number} y @param {number} z */
  const at = (x, y, z) => along(along(along(centre, ahead, x * radius), left, y * radius), UP, z * half);
  const [x, y] = body.on_ground ? body.velocity : [0, 0];
  const swing = (0.42 * Math.sin(time * STRIDES + body.id) * Math.hypot(x, y)) / rules.run_speed;
  const course = x || y ? Math.atan2(y, x) : body.yaw;
  bodies.push(placed(trunkOf(color, tall), centre, radius, body.yaw));
  for (const side of [-1, 1])
    bodies.push(placed(legOf(tall), at(0, 0.28 * side, -0.1), radius, course, side * swing));
  if (!body.weapon) return;
  const [grip, pitch] = [at(0.85, -0.25, 0.34), pitches[body.id] ?? 0];
  models.push(placed(modelOf(body.weapon, "weapon"), grip, 0.8 * radius, body.yaw, pitch));
  const muzzle = along(grip, heading(body.yaw, pitch), 1.2 * radius);
  if (body.firing) models.push(placed(FLASH, muzzle, 0.22 * radius, time * 40));
}

/** @param {Frame} frame @param {DrawableLevel} site */
export function itemsIn(frame, { level }) {
  const empty = new Set(frame.empty_spots);
  return [...level.spots.filter((spot) => !empty.has(spot.id)), ...frame.loose_items];
}

/** @param {Figures} figures @param {Frame} frame @param {DrawableLevel} site @param {number} cut @param {(place: Xyz) => number} growth */
function addItems({ models }, frame, site, cut, growth) {
  const { radius, half_height: half, items } = site.rules;
  for (const { type, position } of itemsIn(frame, site).filter((item) => item.position[2] < cut)) {
    const [category, size] = [items[type], radius * growth(position) ** 0.7];
    const spin = category === "ammo" ? 0 : frame.time * 1.5;
    const centre = along(
      position,
      UP,
      category === "ammo" ? 0.55 * size - half : (0.06 * Math.sin(spin) - 0.2) * half,
    );
    models.push(placed(modelOf(type, category), centre, category === "weapon" ? 1.2 * size : size, spin));
    if (category !== "weapon" && category !== "powerup") continue;
    models.push(placed(haloOf(colorOfItem(type, category)), along(position, UP, 2 - half), size, 0));
  }
}

/** @param {Figures} figures @param {Frame} frame @param {DrawableLevel} site @param {(place: Xyz) => number} growth
 * @param {Body} [own] whose eyes look */
function addObjectives({ goals, lights }, frame, site, growth, own) {
  /** @param {Xyz} place */
  const sizesAt = (place) => [site.rules.radius, site.rules.half_height].map((each) => each * growth(place));
  /** A ring on the floor, with a glow that rises from it. @param {Xyz} place @param {string} color @param {number} strength
   * @param {number} [reach] its radius, where that matters to the game */
  const beacon = (place, color, strength, reach) => {
    const [radius, half] = sizesAt(place);
    const inner = reach ?? 3.1 * radius;
    /** @type {Xyz} */
    const foot = [place[0], place[1], (site.floorUnder(place) ?? place[2] - site.rules.half_height) + 2];
    lights.hoop(foot, inner, inner + 0.4 * radius, tintOf(color, 0.9));
    for (const [a, b] of sidesOf(ringOf(foot, inner, 24)))
      lights.sheet([a, b, along(b, UP, 4 * half), along(a, UP, 4 * half)], (corner) =>
        tintOf(color, corner[2] > foot[2] + 1 ? 0 : strength),
      );
  };
  for (const { owner, position, resting } of frame.points)
    if (position) beacon(position, sideColor(owner), resting ? 0.05 : 0.4);
  for (const { kind, position, radius, side, player } of frame.markers) {
    if (player === own?.id) continue;
    const [color, [size, half]] = [markerColor(side), sizesAt(position)];
    if (kind === "zone") beacon(position, color, 0.3, radius);
    else if (kind === "target") goals.gem(position, radius, frame.time * 0.5, tintOf(color));
    else goals.gem(along(position, UP, 3 * half), 0.5 * size, frame.time * 2, tintOf(color), SHINING);
  }
  for (const flag of frame.flags) {
    const [base, color] = [site.level.bases[flag.side], sideColor(flag.side)];
    if (base) beacon(base, color, flag.state === "home" ? 0.3 : 0.08);
    const position = flag.position ?? (flag.state === "home" ? base : null);
    if (!position || flag.holder === own?.id) continue;
    const [radius, half] = sizesAt(position);
    const holder = frame.players.find((body) => body.id === flag.holder);
    const back = holder ? holder.yaw + 0.7 * Math.PI : frame.time * 0.4;
    const foot = holder
      ? along(position, heading(holder.yaw), -0.9 * radius)
      : along(position, UP, -site.rules.half_height);
    const top = along(foot, UP, (holder ? 2 : 3) * half);
    goals.rod(foot, top, 0.05 * radius, tintOf(WHITE));
    /** @param {number} n @param {number} drop */
    const cloth = (n, drop) =>
      along(
        along(top, heading(back + 0.18 * Math.sin(frame.time * 6 - n * 1.3)), n * 0.4 * radius),
        UP,
        -drop * half,
      );
    for (let n = 0; n < 5; n++)
      goals.sheet(
        [cloth(n, 0), cloth(n, 0.7), cloth(n + 1, 0.7), cloth(n + 1, 0)],
        tintOf(color).map((part, k) => (k < 3 ? part * (1 - 0.07 * (n % 2)) : 1)),
      );
  }
}

/** How much larger than life a figure is drawn, so that it can be made out. @param {Xyz} place @param {Xyz} eye @param {number} radius */
export function growthAt(place, eye, radius) {
  return clamp(distance(place, eye) / (TRUE_SIZE_RADII * radius), 1, MAX_GROWTH);
}
