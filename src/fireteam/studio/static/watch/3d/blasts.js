// Explosions. Nothing records them, so they are worked out from the missiles that end.

import { along, mix } from "../level/vectors.js";

/** @import { DrawableLevel } from "../level/drawable.js" */
/** @import { Frame, Missile, Xyz } from "../records.js" */
/** @typedef {{time: number, position: Xyz, radius: number, weapon: string}} Blast */

export const BLAST_SECONDS = 0.45;

/** Of a missile that is gone `gap` seconds after `time`: at the wall before it, or else halfway.
 * @param {Missile} missile @param {number} time @param {number} gap @param {DrawableLevel} site @returns {Blast[]} */
export function blastOf({ position, velocity, weapon, secondary }, time, gap, { solid, rules }) {
  const radius = rules.weapons[weapon]?.[Number(secondary)]?.splash;
  if (!radius) return [];
  const end = along(position, velocity, gap);
  const free = solid.sight(position, end);
  const share = free < 1 ? free * 0.9 : 0.5;
  return [{ time: time + gap * share, position: mix(position, end, share), radius, weapon }];
}

/** Those that may show at a time. @param {Frame[]} frames @param {number} time @param {DrawableLevel} site */
export function blastsAmong(frames, time, site) {
  return frames.flatMap((before, n) => {
    const after = frames[n + 1];
    if (!after || before.time > time || after.time < time - BLAST_SECONDS) return [];
    const ended = before.missiles.filter(({ id }) => !after.missiles.some((each) => each.id === id));
    return ended.flatMap((missile) => blastOf(missile, before.time, after.time - before.time, site));
  });
}
