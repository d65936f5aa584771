// Triangles and lines for the painter.

import { rgb } from "../colors.js";
import { along, cross, minus, ringOf, sidesOf, unit, UP } from "../level/vectors.js";

/** @import { Xyz } from "../records.js" */
/** @typedef {number[]} Tint red, green, blue and opacity, from 0 to 1 */

/** The normal of what shines by itself. @type {Xyz} */
export const SHINING = [0, 0, 0];

/** The normal of a face in place of which the sky is drawn. @type {Xyz} */
export const SKY = [0, 0, -2];

/** @param {string} hex @param {number} [opacity] @returns {Tint} */
export const tintOf = (hex, opacity = 1) => [...rgb(hex).map((part) => part / 255), opacity];

export class Mesh {
  /** @type {number[]} */
  triangles = [];
  /** @type {number[]} */
  lines = [];

  /** @param {Xyz[]} corners anticlockwise from the front @param {Tint | ((corner: Xyz) => Tint)} tint @param {Xyz} [normal] */
  polygon(corners, tint, normal = normalOf(corners)) {
    const tints = corners.map((corner) => (typeof tint === "function" ? tint(corner) : tint));
    for (let n = 2; n < corners.length; n++)
      for (const each of [0, n - 1, n]) this.triangles.push(...corners[each], ...normal, ...tints[each]);
  }

  /** A polygon that shines on both sides. @param {Xyz[]} corners @param {Tint | ((corner: Xyz) => Tint)} tint */
  sheet(corners, tint) {
    this.polygon(corners, tint, SHINING);
    this.polygon(corners.toReversed(), tint, SHINING);
  }

  /** @param {Xyz[]} points @param {Tint} tint */
  line(points, tint) {
    for (let n = 1; n < points.length; n++)
      this.lines.push(...points[n - 1], ...SHINING, ...tint, ...points[n], ...SHINING, ...tint);
  }

  /** Join rings of corners, each anticlockwise as seen from the next, and close the last. @param {Xyz[][]} rings @param {Tint} tint @param {Xyz} [normal] */
  loft(rings, tint, normal) {
    for (let level = 1; level < rings.length; level++) {
      const above = sidesOf(rings[level]);
      sidesOf(rings[level - 1]).forEach(([a, b], n) =>
        this.polygon([a, b, above[n][1], above[n][0]], tint, normal),
      );
    }
    this.polygon(rings[rings.length - 1], tint, normal);
  }

  /** A shape turned about the vertical. @param {Xyz} foot @param {number[][]} profile radii with their heights @param {number} count of sides @param {number} yaw @param {Tint} tint @param {Xyz} [normal] */
  turned(foot, profile, count, yaw, tint, normal) {
    this.loft(
      profile.map(([radius, z]) => ringOf(along(foot, UP, z), radius, count, yaw)),
      tint,
      normal,
    );
  }

  /** @param {Xyz} centre @param {number} radius @param {number} yaw @param {Tint} tint @param {Xyz} [normal] */
  gem(centre, radius, yaw, tint, normal) {
    this.turned(
      centre,
      [
        [0, -1.3 * radius],
        [radius, 0],
        [0, 1.3 * radius],
      ],
      4,
      yaw,
      tint,
      normal,
    );
  }

  /** @param {Xyz} from @param {Xyz} to @param {number} radius @param {Tint} tint @param {Xyz} [normal] */
  rod(from, to, radius, tint, normal) {
    const way = unit(minus(to, from));
    const left = unit(cross(Math.abs(way[2]) > 0.99 ? [1, 0, 0] : UP, way));
    const up = cross(way, left);
    /** @param {Xyz} centre */
    const square = (centre) =>
      [
        [1, 1],
        [-1, 1],
        [-1, -1],
        [1, -1],
      ].map(([x, y]) => along(along(centre, left, x * radius), up, y * radius));
    this.polygon(square(from).reverse(), tint, normal);
    this.loft([square(from), square(to)], tint, normal);
  }

  /** A flat ring. @param {Xyz} centre @param {number} inner @param {number} outer @param {Tint} tint */
  hoop(centre, inner, outer, tint) {
    const within = sidesOf(ringOf(centre, inner, 24));
    sidesOf(ringOf(centre, outer, 24)).forEach(([a, b], n) =>
      this.polygon([a, b, within[n][1], within[n][0]], tint, SHINING),
    );
  }
}

/** From the diagonals, so that a quad with two corners in one place has one too. @param {Xyz[]} corners */
function normalOf(corners) {
  return unit(cross(minus(corners[2], corners[0]), minus(corners[3] ?? corners[0], corners[1])));
}
