// What moves, in 3D: bots, their fire, items, flags, points and a mode's markers.

import { ACCENT, itemColor, markerColor, sideColor, WHITE } from "../colors.js";
import { along, clamp, distance, heading, ringOf, sidesOf, UP } from "../level/vectors.js";
import { Mesh, SHINING, tintOf } from "./mesh.js";

/** @import { DrawableLevel } from "../level/drawable.js" */
/** @import { Body, Frame, Xyz } from "../records.js" */
/** @import { Session } from "../session.js" */
/** @typedef {{bots: Mesh, things: Mesh, lights: Mesh}} Figures lights are sheer */

const DARK = tintOf("#39435a");
const SPARK = "#ffe9b8";
const TRUE_SIZE_RADII = 130; // of a body: further from the camera, figures are drawn larger than life
const MAX_GROWTH = 2.8;
const STRIDES = 11; // radians a second, of a runner's legs

/** @param {import("../scene.js").Scene} scene @param {Session} session @param {import("../options.js").Options} look
 * @param {Xyz} eye @returns {Figures} */
export function figuresOf(scene, session, { site, layers, cut }, eye) {
  const figures = { bots: new Mesh(), things: new Mesh(), lights: new Mesh() };
  const { frame } = scene;
  const { radius, half_height: half } = site.rules;
  /** @param {number | null} id */
  const colorOf = (id) => sideColor(session.seat(id)?.side);
  /** @param {Xyz} place */
  const growth = (place) => growthAt(place, eye, radius);
  for (const body of frame.players) {
    const color = (scene.hurt.get(body.id) ?? 0) > 0.6 ? WHITE : colorOf(body.id);
    const size = growth(body.position);
    addBot(figures, body, color, frame.time, site, size);
    const floor = site.floorUnder(body.position);
    if (floor === null) continue;
    /** @type {Xyz} */
    const foot = [body.position[0], body.position[1], floor + 2];
    const ring =
      body.id === session.selected ? ACCENT : body.powered ? itemColor("powerup") : colorOf(body.id);
    figures.lights.polygon(ringOf(foot, 1.3 * radius * size, 16), tintOf("#000000", 0.35), SHINING);
    figures.lights.hoop(foot, 1.3 * radius * size, (1.3 + 0.2 * size) * radius * size, tintOf(ring, 0.9));
  }
  for (const { player, route } of scene.intents) {
    const body = frame.players.find((each) => each.id === player);
    const selected = player === session.selected;
    if (!body || !(selected || layers.has("routes"))) continue;
    const line = [body.position, ...route].map((corner) => along(corner, UP, -0.85 * half));
    figures.lights.line(line, tintOf(selected ? ACCENT : colorOf(player), 0.9));
  }
  for (const { player, start, end, glow } of scene.tracers) {
    figures.lights.line([start, end], tintOf(colorOf(player), glow));
    figures.lights.gem(end, 0.35 * radius * glow, 0, tintOf(SPARK, glow), SHINING);
  }
  for (const { owner, position, velocity } of frame.missiles) {
    figures.lights.rod(
      along(position, velocity, -0.08),
      position,
      0.08 * radius,
      tintOf(colorOf(owner), 0.55),
      SHINING,
    );
    figures.things.gem(position, 0.3 * radius * growth(position), 0, tintOf(SPARK), SHINING);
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
  if (layers.has("items")) addItems(figures.things, frame, site, cut, growth);
  addObjectives(figures, frame, site, growth);
  return figures;
}

/** @param {Figures} figures @param {Body} body @param {string} color @param {number} time @param {DrawableLevel} site @param {number} size */
function addBot({ bots, lights }, body, color, time, { rules }, size) {
  const [radius, half] = [rules.radius * size, rules.half_height * size];
  const centre = along(body.position, UP, half - rules.half_height);
  const [ahead, left, tint] = [heading(body.yaw), heading(body.yaw + Math.PI / 2), tintOf(color)];
  /** In radii ahead and to the left, and half heights up. @param {number} x @param {number} y @param {number} z */
  const at = (x, y, z) => along(along(along(centre, ahead, x * radius), left, y * radius), UP, z * half);
  /** @param {number[][]} profile */
  const sized = (profile) => profile.map(([width, z]) => [width * radius, z * half]);
  const swing = body.on_ground ? Math.sin(time * STRIDES + body.id) / rules.run_speed : 0;
  for (const side of [-1, 1]) {
    const foot = along(
      at(0, 0.32 * side, -1),
      [body.velocity[0], body.velocity[1], 0],
      side * swing * 0.7 * radius,
    );
    bots.rod(foot, at(0, 0.26 * side, -0.1), 0.19 * radius, DARK);
    bots.rod(at(0, 0.72 * side, 0.46), at(0.7, 0.2 * side - 0.2, 0.24), 0.14 * radius, tint);
  }
  const yaw = body.yaw + Math.PI / 8;
  bots.turned(
    centre,
    sized([
      [0, -0.2],
      [0.48, -0.16],
      [0.72, 0.42],
      [0.45, 0.6],
    ]),
    8,
    yaw,
    tint,
  );
  bots.turned(
    centre,
    sized([
      [0.22, 0.6],
      [0.42, 0.72],
      [0.42, 0.92],
      [0.22, 1.03],
    ]),
    8,
    yaw,
    tint,
  );
  bots.rod(at(0.32, -0.26, 0.82), at(0.32, 0.26, 0.82), 0.1 * radius, tintOf(WHITE), SHINING);
  bots.rod(at(-0.62, 0, 0.1), at(-0.68, 0, 0.5), 0.22 * radius, DARK);
  bots.rod(at(0.3, -0.25, 0.3), at(1.7, -0.25, 0.32), 0.11 * radius, tintOf("#9aa6ba"));
  if (body.firing) lights.gem(at(1.95, -0.25, 0.32), 0.22 * radius, time * 40, tintOf(SPARK, 0.9), SHINING);
}

/** @param {Mesh} mesh @param {Frame} frame @param {DrawableLevel} site @param {number} cut @param {(place: Xyz) => number} growth */
function addItems(mesh, frame, { level, rules }, cut, growth) {
  const there = level.spots.filter((spot) => !frame.empty_spots.includes(spot.id));
  for (const { type, position } of [...there, ...frame.loose_items]) {
    const category = rules.items[type];
    const size = rules.radius * (category === "ammo" || category === "adrenaline" ? 0.32 : 0.6);
    const centre = along(position, UP, -0.3 * rules.half_height);
    if (position[2] < cut)
      mesh.gem(centre, size * growth(position) ** 0.7, frame.time * 1.5, tintOf(itemColor(category)));
  }
}

/** @param {Figures} figures @param {Frame} frame @param {DrawableLevel} site @param {(place: Xyz) => number} growth */
function addObjectives({ bots, lights }, frame, site, growth) {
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
  for (const { kind, position, radius, side } of frame.markers) {
    const [color, [size, half]] = [markerColor(side), sizesAt(position)];
    if (kind === "zone") beacon(position, color, 0.3, radius);
    else if (kind === "target") bots.gem(position, radius, frame.time * 0.5, tintOf(color));
    else bots.gem(along(position, UP, 3 * half), 0.5 * size, frame.time * 2, tintOf(color), SHINING);
  }
  for (const flag of frame.flags) {
    const [base, color] = [site.level.bases[flag.side], sideColor(flag.side)];
    if (base) beacon(base, color, flag.state === "home" ? 0.3 : 0.08);
    const position = flag.position ?? (flag.state === "home" ? base : null);
    if (!position) continue;
    const [radius, half] = sizesAt(position);
    const holder = frame.players.find((body) => body.id === flag.holder);
    const back = holder ? holder.yaw + 0.7 * Math.PI : frame.time * 0.4;
    const foot = holder
      ? along(position, heading(holder.yaw), -0.9 * radius)
      : along(position, UP, -site.rules.half_height);
    const top = along(foot, UP, (holder ? 2 : 3) * half);
    bots.rod(foot, top, 0.05 * radius, tintOf(WHITE));
    /** @param {number} n @param {number} drop */
    const cloth = (n, drop) =>
      along(
        along(top, heading(back + 0.18 * Math.sin(frame.time * 6 - n * 1.3)), n * 0.4 * radius),
        UP,
        -drop * half,
      );
    for (let n = 0; n < 5; n++)
      bots.sheet(
        [cloth(n, 0), cloth(n, 0.7), cloth(n + 1, 0.7), cloth(n + 1, 0)],
        tintOf(color).map((part, k) => (k < 3 ? part * (1 - 0.07 * (n % 2)) : 1)),
      );
  }
}

/** How much larger than life a figure is drawn, so that it can be made out. @param {Xyz} place @param {Xyz} eye @param {number} radius */
export function growthAt(place, eye, radius) {
  return clamp(distance(place, eye) / (TRUE_SIZE_RADII * radius), 1, MAX_GROWTH);
}
