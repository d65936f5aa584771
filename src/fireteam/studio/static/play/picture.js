// The world in first person, and the signs that are drawn over it.

import { h } from "../common/dom.js";
import { Camera } from "../watch/3d/camera.js";
import { figuresOf } from "../watch/3d/figures.js";
import { drawCrosshair, drawRays, nameItems, namePlaces } from "../watch/3d/overlay.js";
import { Renderer } from "../watch/3d/renderer.js";
import { caption, stroke, wipe } from "../watch/canvas.js";
import { ACCENT, faded, sideColor, WHITE } from "../watch/colors.js";
import { plain } from "../watch/format.js";
import { along, clamp, distance, dot, minus, unit, UP } from "../watch/level/vectors.js";
import { Knowledge } from "./knowledge.js";

/** @import { Context, Pixel } from "../watch/canvas.js" */
/** @import { Frame, Xyz } from "../watch/records.js" */

const BLOOD = "#ff2b36";
const KICK_SECONDS = 0.15;
const SWAP_RATE = 3.5; // a second, at which a weapon is lowered and raised
const AIMED = { cosine: 0.9992, radii: 1.6 }; // within either, a player counts as under the crosshair
const NAMED_COSINE = 0.97; // off the view, within which a published place is named

export class Picture {
  #canvas = h("canvas", { role: "img", "aria-label": "What you see" });
  #signs = h("canvas");
  #redness = h("div", { class: "play-redness" });
  element = h("div", { class: "play-picture" }, this.#canvas, this.#redness, this.#signs);
  #lowered = 0;
  #drawnAt = 0; // game time
  /** @type {Xyz} where the person is, or last was */
  #position;

  /** @param {Knowledge} known @param {import("./input.js").Input} input @param {() => void} redraw @param {AbortSignal} signal */
  constructor(known, input, redraw, signal) {
    const { site, own } = known;
    this.known = known;
    this.input = input;
    this.camera = new Camera(site);
    this.renderer = new Renderer(this.#canvas, site, redraw, signal);
    this.look = { site, layers: new Set(["items"]), cut: Infinity };
    const { spawns, nodes } = site.level;
    this.#position = (spawns.find(({ side }) => side === own.side) ?? spawns.at(0))?.position ?? nodes[0];
  }

  /** @param {NonNullable<ReturnType<Knowledge["sceneAt"]>>} scene @param {number} width @param {number} height */
  draw(scene, width, height) {
    const { camera, known, input } = this;
    const { time, players } = scene.frame;
    const me = players.find((body) => body.id === known.own.id);
    this.#position = me?.position ?? this.#position;
    const fallen = me || !known.death ? 0 : clamp(3 * (time - known.death.time), 0, 1);
    camera.aspect = width / height;
    const centre = along(this.#position, UP, -1.2 * fallen * known.site.rules.half_height);
    camera.lookOut(centre, input.yaw, input.pitch, input.degrees);
    const swapping = me && me.weapon !== known.sight?.kit?.next_weapon;
    this.#lowered = clamp(
      this.#lowered + (swapping ? 1 : -1) * SWAP_RATE * Math.max(time - this.#drawnAt, 0),
      0,
      1,
    );
    this.#drawnAt = time;
    const kick = clamp(1 - (time - known.firedAt) / KICK_SECONDS, 0, 1);
    const eyes = { id: known.own.id, kick, lowered: input.zooms ? 1 : this.#lowered };
    const context = wipe(this.#signs, width, height);
    this.renderer.paint(camera, figuresOf(scene, known, this.look, camera, eyes), this.#signs, {
      inside: true,
    });
    this.#name(context, scene.frame, camera.projection(width, height));
    this.#drawWounds(context, [width / 2, height / 2], time, !me);
    if (me) this.#drawSights(context, [width / 2, height / 2], time);
  }

  /** An enemy is only marked, unless it is under the crosshair. @param {Context} context @param {Frame} frame @param {(place: Xyz) => Pixel | null} project */
  #name(context, frame, project) {
    const { camera, known, input } = this;
    const [{ eye }, ahead, { radius, half_height: half }] = [camera, camera.axes[2], known.site.rules];
    /** @param {Xyz} place @param {number} heights */
    const over = (place, heights) => project(along(place, UP, half * (heights - 1)));
    /** @param {Xyz} place */
    const cosine = (place) => dot(unit(minus(place, eye)), ahead);
    /** @param {Xyz} place */
    const isAimedAt = (place) =>
      cosine(place) > AIMED.cosine ||
      distance(along(eye, ahead, distance(eye, place)), place) < AIMED.radii * radius;
    const others = frame.players.filter((body) => body.id !== known.own.id);
    input.aimedAt = others.find((body) => isAimedAt(body.position))?.id ?? null;
    nameItems(context, frame, camera, project);
    namePlaces(context, frame, over, known.own.id);
    for (const [label, place] of known.sight?.places ?? []) {
      const pixel = over(place, 3);
      if (pixel)
        caption(context, cosine(place) > NAMED_COSINE ? `◆ ${plain(label)}` : "◆", pixel, ACCENT, 11);
    }
    for (const { id, position } of others) {
      const [seat, pixel] = [known.seat(id), over(position, 2.3)];
      if (!seat || !pixel) continue;
      const isNamed = seat.side === known.own.side || id === input.aimedAt;
      caption(
        context,
        isNamed ? seat.name : "▼",
        [pixel[0], pixel[1] - 8],
        sideColor(seat.side),
        isNamed ? 12 : 10,
      );
    }
  }

  /** The crosshair, with a charge as a ring and a hit as a cross. @param {Context} context @param {Pixel} centre @param {number} time */
  #drawSights(context, centre, time) {
    const { hits, news, own, sight } = this.known;
    drawCrosshair(context, centre);
    if (sight?.kit?.charge) {
      context.beginPath();
      context.arc(...centre, 20, -Math.PI / 2, 2 * Math.PI * sight.kit.charge - Math.PI / 2);
      stroke(context, ACCENT, 3);
    }
    const last = hits.at(-1);
    if (!last) return;
    const killed = news.some((it) => it.type === "kill" && it.killer === own.id && it.time > last.time - 0.1);
    context.globalAlpha = Math.min(2 * Knowledge.glow("hit", last.time, time), 1);
    drawRays(context, centre, Math.PI / 4, killed ? [10, 24] : [9, 17], killed ? BLOOD : WHITE);
    const damage = hits.reduce((sum, hit) => sum + hit.damage, 0);
    if (damage) caption(context, String(damage), [centre[0] + 36, centre[1] - 22], ACCENT, 15);
    context.globalAlpha = 1;
  }

  /** A red rim, and an arc on the side from which each wound came. @param {Context} context @param {Pixel} centre @param {number} time @param {boolean} dead */
  #drawWounds(context, centre, time, dead) {
    const { wounds, death } = this.known;
    let redness = dead && death ? 0.8 : 0;
    for (const wound of wounds) {
      const glow = Knowledge.glow("wound", wound.time, time);
      redness += glow ** 3 * (0.25 + wound.damage / 60);
      if (wound.yaw === null) continue;
      const angle = this.input.yaw - wound.yaw - Math.PI / 2;
      context.beginPath();
      context.arc(...centre, 0.42 * Math.min(...centre), angle - 0.3, angle + 0.3);
      stroke(context, faded(BLOOD, glow), 7);
    }
    this.#redness.style.opacity = Math.min(redness, 1).toFixed(2);
    this.#redness.hidden = !redness;
  }
}
