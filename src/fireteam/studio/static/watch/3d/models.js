// Bodies, weapons and items, each with a shape and a colour of its own. A model's unit is a body's radius, and x is ahead.

import { DARK, itemColor, WHITE } from "../colors.js";
import { along, cross, heading, ringOf } from "../level/vectors.js";
import { Mesh, SHINING, tintOf } from "./mesh.js";

/** @import { Xyz } from "../records.js" */
/** @typedef {{mesh: Mesh, matrix: number[]}} Placed */

const STEEL = "#aab3c2";
const IRON = "#4c5566";

class Model extends Mesh {
  /** @param {string} color */
  constructor(color) {
    super();
    this.color = color;
  }

  /** From x to x, about the middle y and z. @param {number[]} sizes x, x, y, z, half width, half height
   * @param {string} [color] */
  bar([from, to, y, z, wide, high], color = this.color) {
    /** @param {number} x @returns {Xyz[]} */
    const ring = (x) => [
      [x, y + wide, z + high],
      [x, y - wide, z + high],
      [x, y - wide, z - high],
      [x, y + wide, z - high],
    ];
    return this.#solid([ring(from), ring(to)], color);
  }

  /** @param {number[]} sizes x, x, y, z, radius, and the radius at the far end if that differs
   * @param {string} [color] @param {Xyz} [normal] */
  tube([from, to, y, z, near, far = near], color = this.color, normal) {
    /** @param {number} x @param {number} radius @returns {Xyz[]} */
    const ring = (x, radius) =>
      Array.from({ length: 10 }, (_, n) => heading(n * 0.2 * Math.PI)).map(([across, up]) => [
        x,
        y + across * radius,
        z + up * radius,
      ]);
    return this.#solid([ring(from, near), ring(to, far)], color, normal);
  }

  /** A tube that shines. @param {number[]} sizes */
  glow(sizes) {
    return this.tube(sizes, this.color, SHINING);
  }

  /** Some tubes round the axis. @param {number} count @param {number} apart @param {number[]} sizes x, x, radius @param {string} color */
  barrels(count, apart, [from, to, radius], color) {
    for (let n = 0; n < count; n++) {
      const [up, across] = heading((2 * Math.PI * n) / count);
      this.tube([from, to, across * apart, up * apart, radius], color);
    }
    return this;
  }

  /** @param {Xyz[][]} rings @param {string} color @param {Xyz} [normal] */
  #solid(rings, color, normal) {
    this.polygon(rings[0].toReversed(), tintOf(color), normal);
    this.loft(rings, tintOf(color), normal);
    return this;
  }
}

/** @param {Model} gun */
const rifle = (gun) =>
  gun
    .bar([-0.7, 0.45, 0, 0, 0.1, 0.14])
    .tube([0.45, 1.15, 0, 0.04, 0.055], IRON)
    .bar([0.1, 0.3, 0, -0.3, 0.06, 0.2], IRON)
    .bar([-0.2, 0.35, 0, 0.18, 0.03, 0.04], IRON);

/** @param {Model} gun */
const scoped = (gun) =>
  gun
    .bar([-0.8, 0.4, 0, 0, 0.08, 0.11])
    .tube([0.4, 1.5, 0, 0.02, 0.045], STEEL)
    .tube([-0.15, 0.45, 0, 0.21, 0.06, 0.085], IRON);

/** By a part of its name or its ammunition's, in UT2004 and in OpenArena. @type {[RegExp, string, (gun: Model) => Model][]} */
const WEAPONS = [
  [
    /shield|gauntlet/,
    "#f0e26a",
    (gun) =>
      gun
        .tube([-0.5, 0.45, 0, 0, 0.17], STEEL)
        .tube([0.45, 0.75, 0, 0, 0.17, 0.36])
        .glow([0.75, 0.8, 0, 0, 0.24]),
  ],
  [/assault|machine/, "#c9b48a", rifle],
  [
    /bio|grenade/,
    "#b4e334",
    (gun) =>
      gun
        .tube([-0.6, 0.6, 0, 0, 0.17], IRON)
        .tube([0.6, 1, 0, 0, 0.2, 0.08], STEEL)
        .glow([-0.35, 0.45, 0.22, 0.1, 0.14])
        .glow([-0.35, 0.45, -0.22, 0.1, 0.14]),
  ],
  [
    /shock|rail/,
    "#b879ff",
    (gun) =>
      gun
        .bar([-0.7, 0.2, 0, 0, 0.12, 0.16])
        .bar([0.2, 1.3, 0, 0.14, 0.05, 0.035], STEEL)
        .bar([0.2, 1.3, 0, -0.14, 0.05, 0.035], STEEL)
        .glow([0.2, 1.1, 0, 0, 0.07]),
  ],
  [
    /link|plasma/,
    "#35e8a5",
    (gun) =>
      gun
        .tube([-0.6, 0.45, 0, 0, 0.15, 0.22], STEEL)
        .glow([-0.05, 0.1, 0, 0, 0.22])
        .glow([0.45, 0.85, 0, 0, 0.13, 0.04])
        .barrels(3, 0.19, [0.4, 1.1, 0.05], gun.color),
  ],
  [
    /mini|chain/,
    "#e8edf5",
    (gun) =>
      gun
        .tube([-0.6, 0.15, 0, 0, 0.26], IRON)
        .barrels(6, 0.15, [0.15, 1.25, 0.05], gun.color)
        .tube([0.9, 1, 0, 0, 0.22], IRON),
  ],
  [
    /flak|shotgun|shell/,
    "#ffae26",
    (gun) =>
      gun
        .bar([-0.55, 0.6, 0, 0, 0.24, 0.2])
        .bar([-0.1, 0.15, 0, 0, 0.26, 0.22], IRON)
        .tube([0.6, 0.95, 0, 0, 0.17, 0.23], IRON),
  ],
  [
    /rocket/,
    "#ff5a3c",
    (gun) =>
      gun
        .tube([-0.7, 0.1, 0, 0, 0.2, 0.28], IRON)
        .barrels(3, 0.16, [0.1, 1.1, 0.135], gun.color)
        .tube([0.75, 0.85, 0, 0, 0.31], STEEL),
  ],
  [
    /lightning/,
    "#5fd8ff",
    (gun) => [0.6, 0.85, 1.1].reduce((model, x) => model.glow([x, x + 0.08, 0, 0.02, 0.12]), scoped(gun)),
  ],
  [/sniper/, "#b07a4a", scoped],
];

/** One that is not known, as from a rules file, is a pink rifle. @param {string} name */
const designOf = (name) => WEAPONS.find(([pattern]) => pattern.test(name)) ?? [null, "#ff9bd2", rifle];

/** Of a weapon, its ammunition and its fire. @param {string} name */
export const weaponColor = (name) => designOf(name)[1];

/** @param {string} type @param {string} category */
export const colorOfItem = (type, category) =>
  category === "weapon" || category === "ammo" ? weaponColor(type) : itemColor(category);

/** @param {Model} model @param {number} size */
function addShield(model, size) {
  const rim = [0.62, 0.55, 0, 0.75, -0.62, 0.55, -0.55, -0.25, 0, -0.8, 0.55, -0.25];
  /** @param {number} x @param {number} scale @returns {Xyz[]} */
  const ring = (x, scale) => [0, 2, 4, 6, 8, 10].map((n) => [x, rim[n] * scale, rim[n + 1] * scale]);
  model.loft([ring(-0.2, 0), ring(-0.05, size), ring(0.05, size), ring(0.2, 0)], tintOf(model.color));
}

/** @param {string} type @param {string} category */
function build(type, category) {
  const model = new Model(colorOfItem(type, category));
  const size = /super|mega|body/.test(type) ? 1.25 : /vial|small|shard/.test(type) ? 0.4 : 0.8;
  if (category === "weapon") designOf(type)[2](model).bar([-0.4, -0.2, 0, -0.28, 0.06, 0.18], IRON);
  else if (category === "ammo")
    model.bar([-0.42, 0.42, 0, -0.3, 0.28, 0.22], IRON).bar([-0.2, 0.2, 0, -0.28, 0.3, 0.25]);
  else if (category === "health")
    model
      .bar([-0.24, 0.24, 0, 0, 0.75, 0.25].map((each) => each * size))
      .bar([-0.25, 0.25, 0, 0, 0.25, 0.75].map((each) => each * size));
  else if (category === "armor") addShield(model, size);
  else if (category === "adrenaline") model.tube([-0.35, 0, 0, 0, 0.16]).tube([0, 0.35, 0, 0, 0.16], WHITE);
  else {
    model.gem([0, 0, 0], 0.55, 0, tintOf(model.color));
    model.barrels(4, 0.8, [-0.08, 0.08, 0.1], WHITE);
  }
  return model;
}

/** @type {Map<string, Mesh>} */
const built = new Map();

/** The same object each time, so that the graphics card can keep it. @param {string} key @param {() => Mesh} make */
function once(key, make) {
  const mesh = built.get(key) ?? make();
  built.set(key, mesh);
  return mesh;
}

/** @param {string} type @param {string} category */
export const modelOf = (type, category) => once(`${category} ${type}`, () => build(type, category));

/** All of a body but its legs. @param {string} color @param {number} tall its half height */
export const trunkOf = (color, tall) =>
  once(`trunk ${color} ${tall.toFixed(2)}`, () => {
    const [mesh, tint] = [new Mesh(), tintOf(color)];
    /** @param {number[]} radii @param {number[]} heights */
    const turn = (radii, heights) =>
      mesh.turned(
        [0, 0, 0],
        radii.map((radius, n) => [radius, heights[n] * tall]),
        8,
        Math.PI / 8,
        tint,
      );
    turn([0, 0.48, 0.72, 0.45], [-0.2, -0.16, 0.42, 0.6]);
    turn([0.22, 0.42, 0.42, 0.22], [0.6, 0.72, 0.92, 1.03]);
    for (const side of [-1, 1])
      mesh.rod([0, 0.72 * side, 0.46 * tall], [0.7, 0.2 * side - 0.2, 0.24 * tall], 0.14, tint);
    mesh.rod([0.32, -0.26, 0.82 * tall], [0.32, 0.26, 0.82 * tall], 0.1, tintOf(WHITE), SHINING);
    mesh.rod([-0.62, 0, 0.1 * tall], [-0.68, 0, 0.5 * tall], 0.22, tintOf(DARK));
    return mesh;
  });

/** It hangs from its hip. @param {number} tall */
export const legOf = (tall) =>
  once(`leg ${tall.toFixed(2)}`, () =>
    new Model(DARK).bar([-0.19, 0.19, 0, -0.45 * tall, 0.19, 0.45 * tall]),
  );

/** The shadow and the ring under a body. @param {string} color */
export const footingOf = (color) =>
  once(`footing ${color}`, () => {
    const mesh = new Mesh();
    mesh.polygon(ringOf([0, 0, 0], 1.3, 24), tintOf("#000000", 0.35), SHINING);
    mesh.hoop([0, 0, 0], 1.3, 1.58, tintOf(color, 0.9));
    return mesh;
  });

/** A ring on the floor. @param {string} color */
export const haloOf = (color) =>
  once(color, () => {
    const mesh = new Mesh();
    mesh.hoop([0, 0, 0], 1.1, 1.3, tintOf(color));
    return mesh;
  });

/** @param {Mesh} mesh @param {Xyz} position @param {number} size @param {number} yaw @param {number} [pitch] @returns {Placed} */
export function placed(mesh, position, size, yaw, pitch = 0) {
  const [ahead, left] = [heading(yaw, pitch), heading(yaw + Math.PI / 2)];
  const axes = [ahead, left, cross(ahead, left)].flatMap((axis) => [...along([0, 0, 0], axis, size), 0]);
  return { mesh, matrix: [...axes, ...position, 1] };
}
