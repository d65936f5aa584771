// The 3D view. Names are drawn on a flat canvas over it.

import { emptyState, h } from "../../common/dom.js";
import { caption, wipe } from "../canvas.js";
import { WHITE } from "../colors.js";
import { listen } from "../gestures.js";
import { along, distance, UP } from "../level/vectors.js";
import { drawLabels, figureAt } from "../labels.js";
import { condition, plain } from "../format.js";
import { blastsAmong } from "./blasts.js";
import { Camera } from "./camera.js";
import { drawCrosshair, nameItems, namePlaces } from "./overlay.js";
import { figuresOf, growthAt } from "./figures.js";
import { Renderer } from "./renderer.js";

/** @import { Body, Xyz } from "../records.js" */
/** @import { Scene } from "../scene.js" */

const EYES = { degrees: 100, easing: 8 }; // of view; a second, of the pitch
const FLIGHT = 0.7; // ranges a second
/** Ahead, right and up. @type {Map<string, Xyz>} */
const FLYING_KEYS = new Map([
  ["w", [1, 0, 0]],
  ["s", [-1, 0, 0]],
  ["d", [0, 1, 0]],
  ["a", [0, -1, 0]],
  ["e", [0, 0, 1]],
  ["q", [0, 0, -1]],
]);

export class View3D {
  #canvas = h("canvas", { role: "img", "aria-label": "The match in 3D" });
  #labels = h("canvas");
  element = h("div", { class: "watch-picture watch-space" }, this.#canvas, this.#labels);
  /** @type {import("../labels.js").Figure[]} */
  figures = [];
  /** @type {Set<string>} */
  #held = new Set();
  #drawnAt = 0;
  #renderer;
  /** Through which it looks. They stay where they were while their bot is dead. @type {import("./figures.js").Eyes | undefined} */
  #eyes;

  /** @param {import("../session.js").Session} session @param {import("../options.js").Options} look @param {AbortSignal} signal */
  constructor(session, look, signal) {
    this.session = session;
    this.look = look;
    this.camera = new Camera(look.site);
    this.#renderer = new Renderer(this.#canvas, look.site, () => session.redraw(), signal);
    if (!this.#renderer.painter) {
      const text = "This browser has no WebGL 2, or has it switched off. The map works without it.";
      this.element.replaceChildren(emptyState("cube", "No 3D here", text));
    }
    addEventListener("keyup", (event) => this.#held.delete(event.key.toLowerCase()), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
    listen(this.#labels, {
      drag: (dx, dy, other) => {
        const pixels = this.#labels.clientHeight;
        if (other) this.camera.move(dy / pixels, -dx / pixels, 0);
        else this.camera.orbit(dx, dy);
        look.set({ chasing: look.chasing && !other });
      },
      zoom: (factor) => this.zoom(factor),
      click: (x, y) => session.select(figureAt(this.figures, x, y)?.body.id ?? session.selected),
      hover: (x, y) => this.element.classList.toggle("over-bot", !!figureAt(this.figures, x, y)),
    });
  }

  /** @param {number} factor */
  zoom(factor) {
    this.camera.zoom(factor);
    this.session.redraw();
  }

  fit() {
    this.camera.fit();
  }

  turn() {
    this.camera.orbit(314, 0);
  }

  /** Fly until the key is let go. @param {string} key */
  fly(key) {
    this.#held.add(key);
    this.look.set({ chasing: false });
  }

  /** Says whether the camera is still moving. @param {Scene | null} scene @param {number} width @param {number} height */
  draw(scene, width, height) {
    if (!this.#renderer.painter) return false;
    const { camera, look, session } = this;
    const moving = this.#moveCamera(scene, width / height);
    const context = wipe(this.#labels, width, height);
    const time = scene?.frame.time ?? 0;
    const blasts = blastsAmong(session.recording.span(time)?.frames ?? [], time, look.site);
    const figures = scene && figuresOf({ ...scene, blasts }, session, look, camera, this.#eyes);
    const inside = !!this.#eyes || (look.chasing && look.cut === Infinity && !camera.whole);
    this.#renderer.paint(camera, figures, this.#labels, {
      inside,
      cut: look.cut,
      graph: look.layers.has("graph"),
    });
    if (scene) this.#label(context, scene, width, height);
    return moving;
  }

  /** @param {Scene | null} scene @param {number} aspect */
  #moveCamera(scene, aspect) {
    const { camera, look } = this;
    const seconds = Math.min((performance.now() - this.#drawnAt) / 1000, 0.1);
    this.#drawnAt = performance.now();
    camera.aspect = aspect;
    if (camera.whole) camera.fit();
    if (!look.eyes && this.#eyes) camera.release();
    if (!look.eyes) this.#eyes = undefined;
    if (look.chasing) {
      const chased = scene && look.chasedBody(scene.frame, this.session);
      const passed = seconds * Math.max(this.session.speed, 1);
      return !!chased && (look.eyes ? this.#lookOut(scene, chased, passed) : camera.chase(chased, passed));
    }
    camera.release();
    for (const key of this.#held)
      camera.move(...along([0, 0, 0], FLYING_KEYS.get(key) ?? UP, FLIGHT * seconds));
    return this.#held.size > 0;
  }

  /** A bot's view has no pitch of its own, so it is tilted towards its target. Says whether there is more to ease.
   * @param {Scene} scene @param {Body} body @param {number} seconds */
  #lookOut({ frame, intents }, body, seconds) {
    const { camera } = this;
    const aim = intents.find((intent) => intent.player === body.id)?.target;
    const target = frame.players.find((each) => each.id === aim)?.position;
    const rise = target ? (target[2] - body.position[2]) / (distance(target, body.position) || 1) : 0;
    const wanted = frame.pitches[body.id] ?? Math.asin(rise);
    const eases = this.#eyes?.id === body.id && !(body.id in frame.pitches);
    const left = eases ? (camera.pitch - wanted) * Math.exp(-EYES.easing * seconds) : 0;
    camera.lookOut(body.position, body.yaw, wanted + left, EYES.degrees);
    this.#eyes = { id: body.id, kick: body.firing ? 1 - ((frame.time * 7) % 1) : 0, lowered: 0 };
    return Math.abs(left) > 0.003;
  }

  /** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {number} width @param {number} height */
  #label(context, { frame }, width, height) {
    const [{ camera, look }, eyes] = [this, this.#eyes];
    const [{ eye }, project] = [camera, camera.projection(width, height)];
    const { radius, half_height: half } = look.site.rules;
    /** So many half heights over the feet of a figure. @param {Xyz} place @param {number} heights */
    const over = (place, heights) =>
      project(along(place, UP, half * (heights * (eyes ? 1 : growthAt(place, eye, radius)) - 1)));
    /** @param {Body} body */
    const shows = (body) => !eyes || (body.id !== eyes.id && look.site.solid.sight(eye, body.position) >= 1);
    namePlaces(context, frame, over, eyes?.id);
    this.figures = frame.players.filter(shows).flatMap((body) => {
      const [centre, crown] = [over(body.position, 1), over(body.position, 2.15)];
      if (!centre || !crown) return [];
      return [{ body, x: centre[0], y: centre[1], clearance: Math.max(centre[1] - crown[1], 9) + 2 }];
    });
    drawLabels(context, this.figures, this.session, look.layers.has("names"));
    if (!eyes) return;
    if (look.layers.has("items")) nameItems(context, frame, camera, project);
    drawCrosshair(context, [width / 2, height / 2]);
    const own = frame.players.find((body) => body.id === eyes.id);
    const words = [this.session.seat(eyes.id)?.name, own ? condition(own) : "dead", own && plain(own.weapon)];
    caption(context, words.filter(Boolean).join(" · "), [width / 2, height - 20], WHITE, 13);
  }
}
