// Which part of the world the top-down map shows.

import { clamp, topOf, mix } from "../level/vectors.js";

/** @import { Xyz } from "../records.js" */

const MARGIN = { x: 58, y: 36 }; // pixels round a level that is shown whole; the controls stand in them
const ZOOM = { out: 0.5, in: 16 }; // times the scale at which the level fits

export class Viewport {
  width = 1;
  height = 1;
  /** Pixels to a unit. */
  scale = 1;
  /** @type {Xyz} */
  centre = [0, 0, 0];
  /** Whether it still shows the whole level, and so should after a resize. */
  whole = true;

  /** @param {import("../level/vectors.js").Box} box */
  constructor(box) {
    this.box = box;
    /** Quarter turns, clockwise. The long side begins across the screen. */
    this.turns = box.high[1] - box.low[1] > box.high[0] - box.low[0] ? 1 : 0;
  }

  /** The pixels that a unit along x moves right and down. Along y it is a quarter turn anticlockwise. */
  get #axis() {
    return [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ][this.turns].map((part) => part * this.scale);
  }

  /** From the world to pixels, as the viewport is now. @returns {(position: number[]) => [number, number]} */
  projection() {
    const { a, b, c, d, e, f } = this.matrix();
    return (position) => [a * position[0] + c * position[1] + e, b * position[0] + d * position[1] + f];
  }

  matrix() {
    const [[right, down], [x, y]] = [this.#axis, this.centre];
    const origin = [this.width / 2 - right * x - down * y, this.height / 2 - down * x + right * y];
    return new DOMMatrix([right, down, down, -right, ...origin]);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this, { width, height });
    if (this.whole) this.fit();
  }

  fit() {
    this.scale = this.#fittingScale();
    this.centre = mix(this.box.low, this.box.high, 0.5);
    this.whole = true;
  }

  turn() {
    this.turns = (this.turns + 1) % 4;
    if (this.whole) this.fit();
  }

  /** @param {number} dx @param {number} dy pixels */
  pan(dx, dy) {
    const { x, y } = this.matrix()
      .inverse()
      .transformPoint({ x: this.width / 2 - dx, y: this.height / 2 - dy });
    const [low, , high] = topOf(this.box);
    this.centre = [clamp(x, low[0], high[0]), clamp(y, low[1], high[1]), 0];
    this.whole = false;
  }

  /** What is at that pixel stays there. @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [before, fitting] = [this.scale, this.#fittingScale()];
    this.scale = clamp(before * factor, fitting * ZOOM.out, fitting * ZOOM.in);
    const shift = 1 - this.scale / before;
    this.pan((x - this.width / 2) * shift, (y - this.height / 2) * shift);
  }

  #fittingScale() {
    const lengths = [0, 1].map((axis) => Math.max(this.box.high[axis] - this.box.low[axis], 1));
    const [across, down] = this.turns % 2 ? lengths.reverse() : lengths;
    return Math.min(
      Math.max(this.width - 2 * MARGIN.x, 50) / across,
      Math.max(this.height - 2 * MARGIN.y, 50) / down,
    );
  }
}
