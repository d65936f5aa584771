// A camera that looks at a point: one that the user moves, or a bot. Or else it looks out of a body.

import {
  along,
  clamp,
  cross,
  distance,
  dot,
  heading,
  topOf,
  minus,
  mix,
  unit,
  UP,
} from "../level/vectors.js";
import { turnBetween } from "../scene.js";

/** @import { Xyz } from "../records.js" */

const FOCUS = 1 / Math.tan(0.46); // of half the vertical field of view, in radians
const CHASE = { radii: 11, pitch: -0.3, easing: 3.5 }; // behind a bot; radians; a second
const TURN_RATE = 0.005; // radians a pixel

export class Camera {
  /** @type {Xyz} */
  target = [0, 0, 0];
  yaw = 0;
  pitch = 0;
  range = 1;
  aspect = 1;
  focus = FOCUS;
  /** Whether it still shows the whole level, and so should after a resize. */
  whole = true;
  /** @type {{range: number, yaw: number, pitch: number} | null} how the user wants to stand to the chased bot */
  #chase = null;

  /** @param {import("../level/drawable.js").DrawableLevel} site */
  constructor(site) {
    this.site = site;
    this.size = distance(site.box.low, site.box.high);
  }

  get eye() {
    return along(this.target, heading(this.yaw, this.pitch), -this.range);
  }

  /** Right, up and ahead, even when it looks straight up. */
  get axes() {
    const [right, ahead] = [heading(this.yaw - Math.PI / 2), heading(this.yaw, this.pitch)];
    return [right, cross(right, ahead), ahead];
  }

  fit() {
    const { low, high } = this.site.box;
    this.#chase = null;
    this.focus = FOCUS;
    this.whole = true;
    this.target = mix(low, high, 0.5);
    this.yaw = (high[1] - low[1] > high[0] - low[0] ? Math.PI : Math.PI / 2) - 0.22;
    this.pitch = -0.92;
    const [right, up, ahead] = this.axes;
    const corners = topOf(this.site.box).map((corner) => minus(corner, this.target));
    /** @param {Xyz} each */
    const needed = (each) =>
      FOCUS * Math.max(Math.abs(dot(each, right)) / this.aspect, Math.abs(dot(each, up))) - dot(each, ahead);
    this.range = Math.max(...corners.map(needed)) * 1.02;
    this.target = along(this.target, up, -0.08 * this.range);
  }

  /** @param {number} dx @param {number} dy pixels */
  orbit(dx, dy) {
    const view = this.#chase ?? this;
    view.yaw -= dx * TURN_RATE;
    view.pitch = clamp(view.pitch - dy * TURN_RATE, -1.55, 0.9);
    this.whole = false;
  }

  /** In ranges. @param {number} ahead @param {number} right @param {number} up */
  move(ahead, right, up) {
    const way = along(along([0, 0, up], heading(this.yaw), ahead), heading(this.yaw - Math.PI / 2), right);
    this.target = along(this.target, way, Math.max(this.range, 30 * this.site.rules.radius));
    this.whole = false;
  }

  /** @param {number} factor */
  zoom(factor) {
    const view = this.#chase ?? this;
    view.range = clamp(view.range / factor, 3 * this.site.rules.radius, 4 * this.size);
    this.whole = false;
  }

  /** Stand behind a bot, and before any wall. Says whether there is more to ease. @param {import("../records.js").Body} body @param {number} seconds */
  chase(body, seconds) {
    const { rules, solid } = this.site;
    const target = along(body.position, UP, 1.3 * rules.half_height);
    const jumped = !this.#chase || distance(target, this.target) > 40 * rules.radius;
    const chase = (this.#chase ??= { range: CHASE.radii * rules.radius, yaw: 0, pitch: CHASE.pitch });
    const share = jumped ? 1 : 1 - Math.exp(-CHASE.easing * seconds);
    const turn = turnBetween(this.yaw, body.yaw + chase.yaw);
    this.yaw += turn * share;
    Object.assign(this, { target, pitch: chase.pitch, whole: false, focus: FOCUS });
    const free = solid.sight(
      target,
      along(target, heading(this.yaw, this.pitch), -chase.range - rules.radius),
    );
    const range = Math.max(free * (chase.range + rules.radius) - rules.radius, 0.5 * rules.radius);
    this.range = Math.min(range, this.range + (range - this.range) * share);
    return Math.abs(turn) > 0.003 || range - this.range > 1;
  }

  /** Look out of a body. @param {Xyz} position its centre @param {number} yaw @param {number} pitch
   * @param {number} degrees of view, along the picture's longer side */
  lookOut(position, yaw, pitch, degrees) {
    const focus = Math.max(this.aspect, 1) / Math.tan((degrees * Math.PI) / 360);
    const target = along(position, UP, this.site.rules.eye_height);
    Object.assign(this, { target, yaw, pitch, focus, range: 0, whole: false });
    this.#chase = null;
  }

  release() {
    this.#chase = null;
    if (!this.range) this.fit();
  }

  /** From the world to pixels; null for what is behind. @param {number} width @param {number} height */
  projection(width, height) {
    const matrix = new DOMMatrix(this.matrix());
    /** @param {Xyz} place @returns {import("../canvas.js").Pixel | null} */
    return ([x, y, z]) => {
      const seen = matrix.transformPoint({ x, y, z });
      return seen.w > 0 ? [((1 + seen.x / seen.w) * width) / 2, ((1 - seen.y / seen.w) * height) / 2] : null;
    };
  }

  matrix() {
    const [near, far] = [Math.max(this.range / 50, 0.2 * this.site.rules.radius), this.range + 3 * this.size];
    const [right, up, ahead] = this.axes;
    const depth = (far + near) / (far - near);
    const scales = [this.focus / this.aspect, this.focus, depth, 1];
    const matrix = matrixOf([right, up, ahead, ahead], scales, this.eye);
    matrix[14] -= (2 * far * near) / (far - near);
    return matrix;
  }

  /** What the sun sees: the whole level, with no perspective. @param {Xyz} sun the way to it */
  sunMatrix(sun) {
    const [right, up, ahead] = axesOf(minus([0, 0, 0], sun));
    const scale = 1.9 / this.size;
    const matrix = matrixOf(
      [right, up, ahead, ahead],
      [scale, scale, scale / 2, 0],
      mix(this.site.box.low, this.site.box.high, 0.5),
    );
    matrix[15] = 1;
    return matrix;
  }
}

/** Right, up and ahead. @param {Xyz} ahead */
function axesOf(ahead) {
  const right = unit(cross(ahead, UP));
  return [right, cross(right, ahead), ahead];
}

/** Each row measures along an axis from `origin`. By columns, as WebGL wants. @param {Xyz[]} axes @param {number[]} scales @param {Xyz} origin */
function matrixOf(axes, scales, origin) {
  const rows = axes.map((axis, n) => [...axis, -dot(axis, origin)].map((part) => part * scales[n]));
  return [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));
}
