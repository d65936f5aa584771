// The top-down map. What stands still is drawn once on a backdrop; what moves is drawn over it each frame.

import { get } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { wipe } from "../canvas.js";
import { listen } from "../gestures.js";
import { drawLabels, figureAt } from "../labels.js";
import { drawBot, drawCone, drawFire, drawRoutes } from "./bots.js";
import { drawGround } from "./ground.js";
import { drawGraph, drawHeat, drawRegions } from "./layers.js";
import { drawFlags, drawItems, drawPlaces } from "./items.js";
import { drawMarkers } from "./markers.js";
import { Viewport } from "./viewport.js";

const SPARE = 256; // pixels of backdrop beyond each edge, for panning
const SETTLE_MILLISECONDS = 120; // for which the old backdrop is stretched after a zoom
const HEAT_SECONDS = 15; // of a live match, after which its heat is counted again
const CHASE_ZOOM = 2.5;

export class TopDown {
  #canvas = h("canvas", { role: "img", "aria-label": "The match from above" });
  #backdrop = h("canvas", { class: "watch-backdrop" });
  element = h("div", { class: "watch-picture watch-map" }, this.#backdrop, this.#canvas);
  /** @type {import("../labels.js").Figure[]} */
  figures = [];
  /** What the backdrop shows, and how it was seen. */
  #painted = { content: "", matrix: new DOMMatrix(), width: 0, height: 0 };
  #settling = 0;
  /** @type {{asked: string, heat?: import("./layers.js").Heat, answers: number}} */
  #heat = { asked: "", answers: 0 };

  /** @param {import("../session.js").Session} session @param {import("../options.js").Options} look @param {AbortSignal} signal */
  constructor(session, look, signal) {
    this.session = session;
    this.look = look;
    this.signal = signal;
    this.viewport = new Viewport(look.site.box);
    listen(this.#canvas, {
      drag: (dx, dy) => {
        this.viewport.pan(dx, dy);
        look.set({ chasing: false });
      },
      zoom: (factor, x, y) => this.zoom(factor, x, y),
      click: (x, y) => session.select(figureAt(this.figures, x, y)?.body.id ?? session.selected),
      hover: (x, y) => this.element.classList.toggle("over-bot", !!figureAt(this.figures, x, y)),
    });
  }

  /** @param {number} factor @param {number} [x] @param {number} [y] */
  zoom(factor, x, y) {
    this.viewport.zoom(factor, x, y);
    this.session.redraw();
  }

  fit() {
    this.viewport.fit();
  }

  turn() {
    this.viewport.turn();
    this.#painted.content = "";
  }

  /** @param {import("../scene.js").Scene | null} scene @param {number} width @param {number} height */
  draw(scene, width, height) {
    const { session, look, viewport } = this;
    const { site, layers, cut } = look;
    viewport.resize(width, height);
    const chased = scene && look.chasing && look.chasedBody(scene.frame, session);
    if (chased && viewport.whole) viewport.zoom(CHASE_ZOOM);
    if (chased) viewport.centre = chased.position;
    this.#placeBackdrop();
    const context = wipe(this.#canvas, width, height);
    if (!scene) return false;
    const pen = { context, at: viewport.projection(), scale: viewport.scale, frame: scene.frame };
    const bodies = scene.frame.players.toSorted((a, b) => a.position[2] - b.position[2]);
    drawPlaces(pen, site);
    drawMarkers(pen);
    if (layers.has("items")) drawItems(pen, site, cut);
    if (layers.has("cones")) for (const body of bodies) drawCone(pen, body, session, site);
    drawRoutes(pen, scene, session, layers.has("routes"));
    drawFire(pen, scene, session);
    for (const overlay of session.overlays) {
      context.save();
      context.textAlign = "start";
      context.textBaseline = "alphabetic";
      overlay(pen);
      context.restore();
    }
    this.figures = bodies.map((body) => drawBot(pen, body, scene, session, site, cut));
    drawLabels(
      context,
      this.figures.toSorted((a, b) => a.body.id - b.body.id),
      session,
      layers.has("names"),
    );
    drawFlags(pen, site);
    return false;
  }

  /** Slide and stretch the backdrop to where the viewport is, and paint it again if that will not do. */
  #placeBackdrop() {
    const { viewport, look } = this;
    const heat = look.layers.has("heat") && this.#askForHeat();
    const content = String([
      look.cut,
      look.layers.has("graph"),
      look.layers.has("regions"),
      heat,
      devicePixelRatio,
    ]);
    const resized = viewport.width !== this.#painted.width || viewport.height !== this.#painted.height;
    let shift = viewport.matrix().multiply(this.#painted.matrix.inverse());
    const stretched = resized || Math.abs(shift.a - 1) > 1e-6;
    const strayed = Math.max(Math.abs(shift.e), Math.abs(shift.f)) > SPARE;
    if (content !== this.#painted.content || (strayed && !stretched)) {
      this.#paintBackdrop(content);
      shift = new DOMMatrix();
    } else if (stretched && !this.#settling) {
      this.#settling = setTimeout(() => {
        this.#settling = 0;
        this.#painted.content = "";
        this.session.redraw();
      }, SETTLE_MILLISECONDS);
    }
    this.#backdrop.style.transform = String(shift.translate(-SPARE, -SPARE));
  }

  /** @param {string} content */
  #paintBackdrop(content) {
    const { viewport } = this;
    const { site, layers, cut } = this.look;
    const [width, height] = [viewport.width + 2 * SPARE, viewport.height + 2 * SPARE];
    const pen = {
      context: wipe(this.#backdrop, width, height),
      at: viewport.projection(),
      scale: viewport.scale,
    };
    Object.assign(this.#backdrop.style, { width: `${width}px`, height: `${height}px` });
    pen.context.translate(SPARE, SPARE);
    drawGround(pen, site, cut);
    if (layers.has("heat") && this.#heat.heat) drawHeat(pen, site, cut, this.#heat.heat);
    if (layers.has("regions")) drawRegions(pen, site, cut);
    if (layers.has("graph")) drawGraph(pen, site, cut);
    this.#painted = { content, matrix: viewport.matrix(), width: viewport.width, height: viewport.height };
  }

  /** Gives a number that changes whenever another answer has come. */
  #askForHeat() {
    const { file, selected, end, live } = this.session;
    const asked = String([selected, live ? Math.floor(end / HEAT_SECONDS) : end]);
    if (asked !== this.#heat.asked) {
      this.#heat.asked = asked;
      get("/api/watch/heat", selected === null ? { file } : { file, player: selected }, this.signal).then(
        (heat) => {
          if (asked !== this.#heat.asked) return;
          this.#heat = { asked, heat, answers: this.#heat.answers + 1 };
          this.session.redraw();
        },
      );
    }
    return this.#heat.answers;
  }
}
