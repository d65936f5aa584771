// The picture of the match, with what floats over it.

import { fill, h, iconButton, onResize } from "../common/dom.js";
import { linkColor } from "./colors.js";
import { killFeed } from "./feeds.js";
import { TopDown } from "./map/map.js";
import { sceneOf } from "./scene.js";
import { View3D } from "./3d/view3d.js";
import { outcome } from "./outcome.js";
import { plain } from "./format.js";

/** @import { Options } from "./options.js" */

const LONGEST_FRAME = 1; // seconds; a tab that was hidden for longer goes on where it was
export const ZOOM_STEP = 1.4;

export class Viewer {
  #holder = h("div", { class: "watch-pictures" });
  #stale = true;
  #request = 0;
  /** @type {number | null} in milliseconds, while playing */
  #lastFrame = null;
  #size = { width: 0, height: 0 };
  /** @type {import("./scene.js").Scene | null} */
  #scene = null;
  /** @type {View3D | undefined} made when first shown */
  #space;

  /** @param {import("./session.js").Session} session @param {Options} look @param {AbortSignal} signal */
  constructor(session, look, signal) {
    this.session = session;
    this.look = look;
    this.signal = signal;
    this.map = new TopDown(session, look, signal);
    const eyes = iconButton("eye", "Look through the bot's eyes (F)", () => look.toggleEyes());
    look.watch(() => (eyes.ariaPressed = String(look.eyes)));
    const zooming = h(
      "div",
      { class: "watch-floating" },
      eyes,
      iconButton("zoomIn", "Zoom in (+)", () => this.picture.zoom(ZOOM_STEP)),
      iconButton("zoomOut", "Zoom out (-)", () => this.picture.zoom(1 / ZOOM_STEP)),
      iconButton("refresh", "Turn a quarter (R)", () => this.turn()),
      iconButton("fit", "Show the whole level (0)", () => this.fit()),
    );
    this.element = h(
      "div",
      { class: "watch-viewer" },
      this.#holder,
      h("div", { class: "watch-tools" }, storeyPicker(look), zooming),
      legend(look),
      killFeed(session, signal),
      outcome(session, signal),
    );
    look.watch(() => {
      if (this.#holder.firstChild !== this.picture.element) fill(this.#holder, this.picture.element);
      this.#invalidate();
    });
    session.on("time", () => session.recording.span(session.time) && this.#invalidate(), signal);
    session.on(["tick", "select", "grow", "playing", "redraw"], () => this.#invalidate(), signal);
    const resize = () => {
      this.#size = { width: this.element.clientWidth, height: this.element.clientHeight };
      this.draw();
      this.#wake();
    };
    onResize(this.element, resize, signal);
  }

  get picture() {
    return this.look.view === "map"
      ? this.map
      : (this.#space ??= new View3D(this.session, this.look, this.signal));
  }

  fit() {
    this.picture.fit();
    this.look.set({ chasing: false });
  }

  turn() {
    this.picture.turn();
    this.#invalidate();
  }

  draw() {
    const { width, height } = this.#size;
    this.#stale = false;
    if (!width || !height) return;
    this.#scene = sceneOf(this.session) ?? this.#scene; // the old one stays while a seek loads
    this.#stale = this.picture.draw(this.#scene, width, height);
    this.element.dataset.time = this.#scene?.frame.time.toFixed(2) ?? "";
  }

  /** Draw on the browser's next frame, and go on for as long as anything moves. */
  #wake() {
    this.#request ||= requestAnimationFrame((now) => {
      if (this.signal.aborted) return;
      const seconds = (now - (this.#lastFrame ?? now)) / 1000;
      this.session.advance(Math.min(seconds, LONGEST_FRAME));
      if (this.#stale) this.draw();
      this.#request = 0;
      this.#lastFrame = this.session.playing ? now : null;
      if (this.#stale || this.session.playing) this.#wake();
    });
  }

  #invalidate() {
    this.#stale = true;
    this.#wake();
  }
}

/** @param {Options} look */
function storeyPicker(look) {
  const top = look.site.cuts.length;
  const buttons = Array.from({ length: top + 1 }, (_, storey) => {
    const title =
      storey === top ? "Show all floors" : `Show floor ${storey + 1} and those below (Page Up, Page Down)`;
    const onclick = () => look.set({ storey });
    return h(
      "button",
      { type: "button", class: "icon-button", title, onclick },
      storey === top ? "All" : storey + 1,
    );
  });
  look.watch(() =>
    buttons.forEach((each, n) => (each.ariaPressed = String(n === Math.min(look.storey, top)))),
  );
  const label = h("small", {}, "Floor");
  return (
    top > 0 &&
    h("div", { class: "watch-floating", role: "group", "aria-label": "Floors" }, label, buttons.toReversed())
  );
}

/** @param {Options} look */
function legend(look) {
  const element = h("div", { class: "watch-legend" });
  const kinds = [...new Set(look.site.level.links.map((link) => link[2]))];
  /** @param {string} from @param {string} kind @param {string} to */
  const scale = (from, kind, to) => h("span", {}, from, h("i", { class: kind }), to);
  look.watch(() => {
    const flat = look.view === "map";
    fill(
      element,
      flat
        ? scale("low", "watch-heights", "high")
        : !look.eyes &&
            h(
              "span",
              {},
              look.chasing ? "Drag to look round" : "Drag to turn · Shift-drag or W A S D Q E to move",
            ),
      flat && look.layers.has("heat") && scale("seldom", "watch-heats", "often"),
      look.layers.has("graph") &&
        kinds.map((kind) => h("span", {}, h("i", { style: { background: linkColor(kind) } }), plain(kind))),
      look.site.sketched && h("span", {}, "Floors are guessed from the graph"),
    );
  });
  return element;
}
