// What the person knows, gathered from the sights, and the scene to draw between two of them.

import { BLAST_SECONDS, blastOf } from "../watch/3d/blasts.js";
import { along, distance, unit } from "../watch/level/vectors.js";
import { unpackEvent, unpackFrame } from "../watch/records.js";
import { between } from "../watch/scene.js";

/** @import { Body, Frame, Head, Highlight, Xyz } from "../watch/records.js" */
/** @import { Sight } from "./types.js" */

const STEP = 0.05; // game seconds from one sight to the next
const LATEST = 1.3; // steps for which things move on, when a sight is late
const JUMP_RADII = 8; // of a body: one that is further from where it was drawn did not run there
/** Game seconds for which each shows. */
const LASTS = { tracer: 0.25, hit: 0.35, wound: 1.2, death: 2, news: 6, pickup: 2.5, report: 3 };

export class Knowledge {
  /** @type {Sight | null} the latest */
  sight = null;
  /** @type {Frame | null} that sight's */
  frame = null;
  /** Game seconds to a second. */
  speed = 1;
  /** Nobody is: a player has no use for a spectator's ring. */
  selected = null;
  /** @type {Highlight[]} */
  news = [];
  /** @type {{time: number, type: string}[]} */
  pickups = [];
  /** @type {{time: number, victim: number, damage: number}[]} */
  hits = [];
  /** @type {{time: number, damage: number, yaw: number | null}[]} */
  wounds = [];
  /** Where players were last heard or reported. @type {Map<number, {time: number, position: Xyz}>} */
  lastKnown = new Map();
  /** @type {import("./types.js").Reports} */
  reports = { players: {}, flags: {}, orders: {} };
  /** @type {import("../watch/records.js").Kill | null} the person's own, until it spawns */
  death = null;
  firedAt = -Infinity;
  /** @type {import("../watch/records.js").Shot[]} */
  #shots = [];
  /** @type {import("../watch/3d/blasts.js").Blast[]} */
  #blasts = [];
  /** @type {{from: Frame, to: Frame, began: number} | null} */
  #glide = null;

  /** @param {Head} head @param {import("../watch/level/drawable.js").DrawableLevel} site */
  constructor(head, site) {
    this.head = head;
    this.site = site;
    this.own = head.roster.find((seat) => seat.driver === "person") ?? head.roster[0];
  }

  /** The person's body, while alive. */
  get me() {
    return this.frame?.players.find((body) => body.id === this.own.id);
  }

  /** @param {number | null} id */
  seat(id) {
    return id === this.own.id
      ? { ...this.own, name: "you" }
      : this.head.roster.find((seat) => seat.id === id);
  }

  /** @param {Sight} sight @param {number} now in milliseconds */
  take(sight, now) {
    const [before, frame] = [this.frame, unpackFrame(sight.frame)];
    const { time } = frame;
    if (!sight.kit && before) Object.assign(frame, { flags: before.flags, points: before.points });
    const ended = before?.missiles.filter((missile) => sight.burst.includes(missile.id)) ?? [];
    const events = sight.events.map(unpackEvent);
    const shots = events.filter((event) => event.type === "shot");
    /** @template {{time: number}} Thing @param {Thing[]} old @param {Thing[]} fresh @param {number} seconds */
    const kept = (old, fresh, seconds) => [...old, ...fresh].filter((each) => time - each.time < seconds);
    const blasts = ended.flatMap((missile) => blastOf(missile, time - STEP, STEP, this.site));
    this.#blasts = kept(this.#blasts, blasts, BLAST_SECONDS);
    this.#shots = kept(this.#shots, shots, LASTS.tracer);
    this.news = kept(
      this.news,
      events.filter((event) => event.type !== "shot"),
      LASTS.news,
    );
    this.pickups = kept(
      this.pickups,
      sight.pickups.map((type) => ({ time, type })),
      LASTS.pickup,
    );
    this.hits = kept(
      this.hits,
      sight.hits.map(([victim, damage]) => ({ time, victim, damage })),
      LASTS.hit,
    );
    this.wounds = kept(
      this.wounds,
      sight.wounds.map(([damage, yaw]) => ({ time, damage, yaw })),
      LASTS.wound,
    );
    if (shots.some((shot) => shot.player === this.own.id)) this.firedAt = time;
    if (sight.kit) this.death = null;
    this.reports = sight.reports ?? this.reports;
    for (const [id, position] of Object.entries({ ...sight.reports?.players, ...sight.heard }))
      this.lastKnown.set(Number(id), { time, position });
    for (const kill of events.filter((event) => event.type === "kill")) {
      this.lastKnown.delete(kill.victim);
      if (kill.victim === this.own.id) this.death = kill;
    }
    this.#glideTo(frame, now);
    Object.assign(this, { sight, frame });
  }

  /** From 1 when a thing happens to 0 when it no longer shows. @param {keyof LASTS} kind @param {number} then @param {number} time */
  static glow(kind, then, time) {
    return Math.max(0, Math.min(1 - (time - then) / LASTS[kind], 1));
  }

  /** @param {number} now in milliseconds */
  sceneAt(now) {
    const frame = this.#frameAt(now);
    if (!frame) return null;
    /** @param {keyof LASTS} kind @param {{time: number}} thing */
    const glow = (kind, { time }) => Knowledge.glow(kind, time, frame.time);
    return {
      frame,
      intents: [],
      tracers: this.#shots.flatMap((it) =>
        it.end ? [{ ...it, end: it.end, glow: glow("tracer", it) }] : [],
      ),
      hurt: new Map(this.hits.map((hit) => [hit.victim, glow("hit", hit)])),
      deaths: this.news.flatMap((it) =>
        it.type === "kill" && it.position
          ? [{ player: it.victim, position: it.position, glow: glow("death", it) }]
          : [],
      ),
      blasts: this.#blasts,
    };
  }

  /**
   * Things glide from where they are drawn to where the next step should bring them. So the picture does not lag
   * behind the world in which a shot will be fired, and a wrong guess makes no jump.
   * @param {Frame} frame @param {number} now
   */
  #glideTo(frame, now) {
    const [drawn, { solid, rules }] = [this.#frameAt(now), this.site];
    /** @param {Body} body */
    const asDrawn = (body) => {
      const was = drawn?.players.find((each) => each.id === body.id);
      const ran = was && distance(was.position, body.position) < JUMP_RADII * rules.radius;
      return ran ? { ...body, position: was.position, yaw: was.yaw } : body;
    };
    /** It stops short of a wall. @param {Body} body */
    const expected = (body) => {
      const [way, reach] = [unit(body.velocity), Math.hypot(...body.velocity) * STEP + rules.radius];
      const free = reach * solid.sight(body.position, along(body.position, way, reach));
      return { ...body, position: along(body.position, way, Math.max(free - rules.radius, 0)) };
    };
    const missiles = frame.missiles.map((it) => ({ ...it, position: along(it.position, it.velocity, STEP) }));
    this.#glide = {
      from: { ...frame, players: frame.players.map(asDrawn), lifts: drawn?.lifts ?? frame.lifts },
      to: { ...frame, time: frame.time + STEP, players: frame.players.map(expected), missiles },
      began: now,
    };
  }

  /** @param {number} now */
  #frameAt(now) {
    if (!this.#glide) return null;
    const { from, to, began } = this.#glide;
    return between(
      from,
      to,
      from.time + Math.min(((now - began) / 1000) * this.speed, LATEST * STEP),
      Infinity,
    );
  }
}
