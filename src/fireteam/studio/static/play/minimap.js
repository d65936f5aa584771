// The level from above, with what the person sees, hears and is told by radio.

import { h } from "../common/dom.js";
import { circle, outline, paint, stroke, wipe } from "../watch/canvas.js";
import { ACCENT, faded, GROUND, sideColor, WHITE } from "../watch/colors.js";
import { along, heading, topOf, middle, minus } from "../watch/level/vectors.js";
import { drawGround } from "../watch/map/ground.js";
import { drawFlags } from "../watch/map/items.js";
import { Knowledge } from "./knowledge.js";

/** @import { Frame, Xyz } from "../watch/records.js" */

const SIDE = 190; // pixels, of the longer one
const MARGIN = 14;

export class Minimap {
  #ground = h("canvas");
  #marks = h("canvas", { role: "img", "aria-label": "Minimap" });
  element = h("div", { class: "play-minimap" }, this.#ground, this.#marks);

  /** It is turned so that the person's base is at the bottom. @param {Knowledge} known */
  constructor(known) {
    const { site, own } = (this.known = known);
    const centre = middle(topOf(site.box));
    const [x, y] = minus(centre, site.level.bases[own.side] ?? along(centre, [0, 1, 0], -1));
    const up = heading((Math.round(Math.atan2(y, x) / (Math.PI / 2)) * Math.PI) / 2);
    /** @param {number[]} place */
    const turned = ([x, y]) => [x * up[1] - y * up[0], -x * up[0] - y * up[1]];
    const lengths = turned(minus(site.box.high, site.box.low)).map(Math.abs);
    const scale = (SIDE - 2 * MARGIN) / Math.max(...lengths, 1);
    const [width, height] = (this.size = lengths.map((length) => Math.round(length * scale) + 2 * MARGIN));
    /** @param {number[]} place @returns {[number, number]} */
    const at = (place) => {
      const [right, down] = turned([place[0] - centre[0], place[1] - centre[1]]);
      return [width / 2 + right * scale, height / 2 + down * scale];
    };
    this.pen = { at, scale };
    this.element.style.setProperty("--share", String(width / SIDE));
    this.element.style.aspectRatio = `${width} / ${height}`;
    drawGround({ ...this.pen, context: wipe(this.#ground, width, height) }, site, Infinity);
  }

  /** @param {Frame} frame @param {number} yaw the person's */
  draw(frame, yaw) {
    const [{ known }, { at, scale }] = [this, this.pen];
    const context = wipe(this.#marks, this.size[0], this.size[1]);
    /** @param {Xyz} place @param {number} radius @param {string} color */
    const dot = (place, radius, color) => {
      circle(context, at(place), radius);
      stroke(context, GROUND, 2);
      paint(context, color);
    };
    for (const [, place] of known.sight?.places ?? []) dot(place, 2.5, ACCENT);
    for (const { position, owner } of frame.points) if (position) dot(position, 6, sideColor(owner));
    for (const [id, { time, position }] of known.lastKnown) {
      if (frame.players.some((body) => body.id === id)) continue;
      circle(context, at(position), 3);
      stroke(
        context,
        faded(sideColor(known.seat(id)?.side), Knowledge.glow("report", time, frame.time)),
        1.6,
      );
    }
    const flags = frame.flags.map((it) => ({
      ...it,
      position: it.position ?? known.reports.flags[it.side] ?? null,
    }));
    drawFlags({ context, at, scale, frame: { ...frame, flags } }, known.site);
    for (const { id, position } of frame.players)
      if (id !== known.own.id) dot(position, 3.5, sideColor(known.seat(id)?.side));
      else {
        /** @param {number} turn @param {number} pixels */
        const tip = (turn, pixels) => at(along(position, heading(yaw + turn), pixels / scale));
        outline(context, [tip(0, 8), tip(2.4, 6), tip(Math.PI, 2), tip(-2.4, 6)], true);
        stroke(context, GROUND, 3);
        paint(context, WHITE);
      }
  }
}
