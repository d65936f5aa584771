// The 3D view. Names are drawn on a flat canvas over it.

import { emptyState, h } from "../../common/dom.js";
import { caption, wipe } from "../canvas.js";
import { WHITE } from "../colors.js";
import { listen } from "../gestures.js";
import { along, unit, UP } from "../level/vectors.js";
import { drawLabels, figureAt } from "../labels.js";
import { levelMesh, graphOf } from "./level.js";
import { Camera } from "./camera.js";
import { figuresOf, growthAt } from "./figures.js";
import { Painter } from "./gl.js";

/** @import { Xyz } from "../records.js" */
/** @import { Scene } from "../scene.js" */

const SUN = unit([0.42, -0.3, 1]);
const HEADROOM = 5; // half heights of a body over the highest floor, at which walls are cut off when seen from outside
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
  /** @type {ReturnType<View3D["equip"]>} */
  #gear = null;

  /** @param {import("../session.js").Session} session @param {import("../options.js").Options} look @param {AbortSignal} signal */
  constructor(session, look, signal) {
    this.session = session;
    this.look = look;
    this.camera = new Camera(look.site);
    this.#gear = this.equip();
    if (!this.#gear) {
      const text = "This browser has no WebGL 2, or has it switched off. The map works without it.";
      this.element.replaceChildren(emptyState("cube", "No 3D here", text));
    }
    this.#canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.#canvas.addEventListener("webglcontextrestored", () => {
      this.#gear = this.equip();
      session.redraw();
    });
    // Browsers allow few contexts, and free them late.
    signal.addEventListener("abort", () =>
      this.#gear?.painter.gl.getExtension("WEBGL_lose_context")?.loseContext(),
    );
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

  /** Hand the level to the graphics card. */
  equip() {
    const gl = this.#canvas.getContext("webgl2", { alpha: false });
    if (!gl) return null;
    const painter = new Painter(gl);
    const [faces, bots, moving] = [1, 2, 3].map(() => painter.batch("TRIANGLES"));
    const [edges, graph, lines] = [1, 2, 3].map(() => painter.batch("LINES"));
    const building = levelMesh(this.look.site);
    faces.load(building.triangles);
    edges.load(building.lines);
    graph.load(graphOf(this.look.site).lines);
    return { painter, faces, bots, moving, edges, graph, lines, shadowsFor: NaN };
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
    if (!this.#gear) return false;
    const moving = this.#moveCamera(scene, width / height);
    const context = wipe(this.#labels, width, height);
    const size = { width: this.#labels.width, height: this.#labels.height };
    if (this.#canvas.width !== size.width || this.#canvas.height !== size.height)
      Object.assign(this.#canvas, size);
    this.#paint(this.#gear, scene);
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
    if (look.chasing) {
      const chased = scene && look.quarry(scene.frame, this.session);
      return !!chased && camera.chase(chased, seconds * Math.max(this.session.speed, 1));
    }
    camera.release();
    for (const key of this.#held)
      camera.move(...along([0, 0, 0], FLYING_KEYS.get(key) ?? UP, FLIGHT * seconds));
    return this.#held.size > 0;
  }

  /** @param {NonNullable<ReturnType<View3D["equip"]>>} gear @param {Scene | null} scene */
  #paint(gear, scene) {
    const { painter } = gear;
    const { camera, look } = this;
    const { box, rules } = look.site;
    const top = Math.min(look.cut, box.high[2] + HEADROOM * rules.half_height);
    const inside = look.chasing && look.cut === Infinity;
    const [sunCamera, fade] = [camera.sunMatrix(SUN), 12 * rules.half_height];
    if (gear.shadowsFor !== top) {
      painter.beginShadows();
      painter.set({ camera: sunCamera, heights: [box.low[2], top, fade] });
      gear.faces.draw();
      gear.shadowsFor = top;
    }
    painter.beginPicture();
    const haze = 2 * camera.range + 0.8 * camera.size;
    painter.set({ camera: camera.matrix(), sunCamera, sun: SUN, eye: camera.eye });
    painter.set({ heights: [box.low[2], inside ? 1e9 : top, fade], finish: [5 * rules.radius, haze, 1] });
    gear.faces.draw();
    gear.edges.draw();
    if (look.layers.has("graph")) gear.graph.draw();
    if (!scene) return;
    const { bots, things, lights } = figuresOf(scene, this.session, look, camera.eye);
    gear.bots.load(bots.triangles);
    painter.depth("hidden");
    painter.set({ finish: [0, haze, 0.22] });
    gear.bots.draw();
    painter.depth("solid");
    painter.set({ finish: [0, haze, 1] });
    gear.bots.draw();
    gear.moving.load(things.triangles);
    gear.moving.draw();
    painter.depth("sheer");
    gear.moving.load(lights.triangles);
    gear.moving.draw();
    gear.lines.load(lights.lines);
    gear.lines.draw();
  }

  /** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {number} width @param {number} height */
  #label(context, { frame }, width, height) {
    const matrix = new DOMMatrix(this.camera.matrix());
    const { radius, half_height: half } = this.look.site.rules;
    const { eye } = this.camera;
    /** So many half heights over the feet of a figure. @param {Xyz} place @param {number} heights */
    const over = (place, heights) => along(place, UP, half * (heights * growthAt(place, eye, radius) - 1));
    /** @param {Xyz} place @returns {import("../canvas.js").Pixel | null} */
    const project = ([x, y, z]) => {
      const seen = matrix.transformPoint({ x, y, z });
      return seen.w > 0 ? [((1 + seen.x / seen.w) * width) / 2, ((1 - seen.y / seen.w) * height) / 2] : null;
    };
    for (const { name, position } of frame.points) {
      const pixel = position && project(over(position, 5));
      if (pixel) caption(context, name, pixel, WHITE, 12);
    }
    for (const { label, position, progress } of frame.markers) {
      const pixel = project(over(position, 5.5));
      const text = [label, progress && `${Math.round(100 * progress)}%`].filter(Boolean).join(" ");
      if (pixel && text) caption(context, text, pixel, WHITE, 12);
    }
    this.figures = frame.players.flatMap((body) => {
      const [centre, crown] = [project(over(body.position, 1)), project(over(body.position, 2.15))];
      if (!centre || !crown) return [];
      return [{ body, x: centre[0], y: centre[1], clearance: Math.max(centre[1] - crown[1], 9) + 2 }];
    });
    drawLabels(context, this.figures, this.session, this.look.layers.has("names"));
  }
}
