// What there is to draw at one time, which may lie between two ticks.

import { along, distance, mix } from "./level/vectors.js";
import { countUpTo } from "./recording.js";

/** @import { Body, Frame, Intent, Missile, Xyz } from "./records.js" */
/**
 * A `glow` goes from 1 when the thing happens to 0 when it is no longer drawn.
 * @typedef {object} Scene
 * @property {Frame} frame
 * @property {Intent[]} intents
 * @property {{player: number, start: Xyz, end: Xyz, glow: number}[]} tracers
 * @property {Map<number, number>} hurt the glow of each player's last wound
 * @property {{player: number, position: Xyz, glow: number}[]} deaths
 */

const TRACER_SECONDS = 0.3;
const WOUND_SECONDS = 0.35;
const DEATH_SECONDS = 4;
const TELEPORT_SPEED = 2; // times a body's own, or a runner's: anything faster did not pass through the places between

/** @param {import("./session.js").Session} session @returns {Scene | null} null until that time has loaded */
export function sceneOf({ recording, time, head }) {
  const span = recording.span(time);
  if (!span?.frames.length) return null;
  const index = Math.max(countUpTo(span.frames, time) - 1, 0);
  const [before, after = before] = span.frames.slice(index, index + 2);
  /** @type {Scene} */
  const scene = {
    frame: between(before, after, time, head.rules.run_speed),
    intents: span.intents.filter((intent) => intent.time === before.time),
    tracers: [],
    hurt: new Map(),
    deaths: [],
  };
  for (const blow of span.blows) {
    const glow = 1 - (time - blow.time) / (blow.type === "shot" ? TRACER_SECONDS : WOUND_SECONDS);
    if (glow <= 0 || glow > 1) continue;
    if (blow.type === "damage") scene.hurt.set(blow.victim, glow);
    else if (blow.end) scene.tracers.push({ player: blow.player, start: blow.start, end: blow.end, glow });
  }
  const { highlights } = recording;
  for (const each of highlights.slice(
    countUpTo(highlights, time - DEATH_SECONDS),
    countUpTo(highlights, time),
  )) {
    const glow = 1 - (time - each.time) / DEATH_SECONDS;
    if (each.type === "kill" && each.position)
      scene.deaths.push({ player: each.victim, position: each.position, glow });
  }
  return scene;
}

/** @param {Frame} before @param {Frame} after @param {number} time @param {number} runSpeed @returns {Frame} */
export function between(before, after, time, runSpeed) {
  const [gap, passed] = [after.time - before.time, time - before.time];
  if (gap <= 0 || passed <= 0) return before;
  const share = passed / gap;

  /** @param {Body} body @returns {Body} */
  function moveBody(body) {
    const next = after.players.find((each) => each.id === body.id);
    if (!next) return body;
    const speed = Math.max(runSpeed, Math.hypot(...body.velocity), Math.hypot(...next.velocity));
    if (distance(body.position, next.position) > TELEPORT_SPEED * speed * gap) return body;
    const yaw = body.yaw + turnBetween(body.yaw, next.yaw) * share;
    return { ...body, position: mix(body.position, next.position, share), yaw };
  }

  /** One that is gone by the next tick flies on for half the time, which is right on average. @param {Missile} missile */
  function moveMissile(missile) {
    const next = after.missiles.find((each) => each.id === missile.id);
    if (next) return [{ ...missile, position: mix(missile.position, next.position, share) }];
    return share < 0.5 ? [{ ...missile, position: along(missile.position, missile.velocity, passed) }] : [];
  }

  /** One that is new on the next tick is traced back as far as its owner. @param {Missile} missile */
  function launch(missile) {
    const owner = players.find((each) => each.id === missile.owner);
    if (!owner || before.missiles.some((each) => each.id === missile.id)) return [];
    const position = along(missile.position, missile.velocity, passed - gap);
    const fired = distance(position, missile.position) < distance(owner.position, missile.position);
    return fired ? [{ ...missile, position }] : [];
  }

  const players = before.players.map(moveBody);
  const missiles = [...before.missiles.flatMap(moveMissile), ...after.missiles.flatMap(launch)];
  const flags = before.flags.map((flag) => {
    const holder = players.find((each) => each.id === flag.holder);
    return holder ? { ...flag, position: holder.position } : flag;
  });
  const markers = before.markers.map((marker) => {
    const followed = players.find((each) => each.id === marker.player);
    return followed ? { ...marker, position: followed.position } : marker;
  });
  /** @param {number} from @param {number} to */
  const glide = (from, to) => from + (to - from) * share;
  const lifts = before.lifts.map((height, n) => glide(height, after.lifts[n] ?? height));
  const looking = Object.keys({ ...before.pitches, ...after.pitches }).map(Number);
  const pitches = Object.fromEntries(
    looking.map((id) => [id, glide(before.pitches[id] ?? 0, after.pitches[id] ?? 0)]),
  );
  return { ...before, time, players, missiles, flags, markers, lifts, pitches };
}

/** The shorter way round, in radians. @param {number} from @param {number} to */
export function turnBetween(from, to) {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}
