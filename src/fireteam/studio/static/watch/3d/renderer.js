// Paint a level and its figures on a canvas, for a spectator or a player.

import { GROUND } from "../colors.js";
import { unit } from "../level/vectors.js";
import { Painter } from "./gl.js";
import { interiorOf } from "./interior.js";
import { graphOf, levelMesh } from "./level.js";
import { tintOf } from "./mesh.js";

/** @import { Camera } from "./camera.js" */
/** @import { Figures } from "./figures.js" */
/** @import { Mesh } from "./mesh.js" */
/** @import { Placed } from "./models.js" */
/** @typedef {ReturnType<Painter["batch"]>} Batch */

const SUN = unit([0.42, -0.3, 1]);
const HORIZON = "#b9c8da";
const HEADROOM = 5; // half heights of a body over the highest floor, at which walls are cut off when seen from outside
const UNMOVED = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const LAMPS = 4;

export class Renderer {
  /** @type {Painter | null} null without WebGL 2 */
  painter = null;
  /** @type {Map<string | number[], Batch>} */
  #batches = new Map();
  #shadowsFor = "";
  /** Made when first shown. @type {{outside?: Mesh, inside?: {faces: Mesh, trim: Mesh}, graph?: Mesh}} */
  #meshes = {};

  /** @param {HTMLCanvasElement} canvas @param {import("../level/drawable.js").DrawableLevel} site
   * @param {() => void} redraw @param {AbortSignal} signal */
  constructor(canvas, site, redraw, signal) {
    this.canvas = canvas;
    this.site = site;
    this.#makePainter();
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => (this.#makePainter(), redraw()));
    // Browsers allow few contexts, and free them late.
    signal.addEventListener("abort", () =>
      this.painter?.gl.getExtension("WEBGL_lose_context")?.loseContext(),
    );
  }

  #makePainter() {
    const gl = this.canvas.getContext("webgl2", { alpha: false });
    this.painter = gl && new Painter(gl);
    this.#batches.clear();
    this.#shadowsFor = "";
  }

  /**
   * @param {Camera} camera @param {Figures | null} figures @param {{width: number, height: number}} size in pixels
   * @param {{inside: boolean, cut?: number, graph?: boolean}} options
   */
  paint(camera, figures, { width, height }, { inside, cut = Infinity, graph = false }) {
    const { painter, site, canvas } = this;
    if (!painter) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const { box, rules } = site;
    const top = Math.min(cut, box.high[2] + HEADROOM * rules.half_height);
    const [sunCamera, fade] = [camera.sunMatrix(SUN), 12 * rules.half_height];
    const interior = inside ? (this.#meshes.inside ??= interiorOf(site)) : null;
    const faces = interior?.faces ?? (this.#meshes.outside ??= levelMesh(site));
    if (this.#shadowsFor !== `${top} ${inside}`) {
      painter.beginShadows();
      painter.set({ camera: sunCamera, model: UNMOVED, heights: [box.low[2], top, fade] });
      this.#kept(faces).draw();
      this.#shadowsFor = `${top} ${inside}`;
    }
    const air = tintOf(inside ? HORIZON : GROUND).slice(0, 3);
    const haze = inside
      ? Math.max(1.3 * camera.size, 400 * rules.radius)
      : 2 * camera.range + 0.8 * camera.size;
    const lamps = inside && figures ? figures.lamps.slice(0, LAMPS) : [];
    /** @param {(lamp: Figures["lamps"][0]) => number[]} part */
    const columns = (part) => Object.assign(Array(4 * LAMPS).fill(0), lamps.flatMap(part));
    painter.beginPicture(air.map((part) => (inside ? 0.7 * part : part))); // a bright one would sparkle in cracks
    painter.set({ camera: camera.matrix(), model: UNMOVED, sunCamera, sun: SUN, eye: camera.eye, air });
    painter.set({ heights: [box.low[2], inside ? 1e9 : top, fade], finish: [5 * rules.radius, haze, 1] });
    painter.set({
      daylight: [Number(inside), lamps.length, 0],
      lamps: columns(({ position, reach }) => [...position, reach]),
      lampTints: columns(({ tint }) => tint),
    });
    this.#kept(faces).draw();
    if (interior) {
      painter.depth("sheer");
      this.#kept(interior.trim).draw();
    }
    this.#kept(interior?.trim ?? faces, "LINES").draw();
    if (graph) this.#kept((this.#meshes.graph ??= graphOf(site)), "LINES").draw();
    if (figures) this.#paintFigures(painter, figures, haze);
  }

  /** @param {Painter} painter @param {Figures} figures @param {number} haze */
  #paintFigures(painter, { bodies, goals, things, lights, models, held }, haze) {
    const flags = this.#loaded("goals", goals.triangles);
    const paintBodies = () => (flags.draw(), this.#paintModels(painter, bodies));
    if (!held) {
      painter.depth("hidden");
      painter.set({ finish: [0, haze, 0.22] });
      paintBodies();
    }
    painter.depth("solid");
    painter.set({ finish: [0, haze, 1] });
    paintBodies();
    this.#loaded("things", things.triangles).draw();
    this.#paintModels(painter, models);
    painter.depth("sheer");
    this.#loaded("lights", lights.triangles).draw();
    this.#loaded("lines", lights.lines, "LINES").draw();
    if (!held?.length) return;
    painter.depth("solid");
    painter.gl.clear(painter.gl.DEPTH_BUFFER_BIT); // a weapon in hand does not sink into a wall
    this.#paintModels(painter, held);
  }

  /** @param {Painter} painter @param {Placed[]} models */
  #paintModels(painter, models) {
    for (const { mesh, matrix } of models) {
      painter.set({ model: matrix });
      this.#kept(mesh).draw();
    }
    painter.set({ model: UNMOVED });
  }

  /** A mesh that never changes is handed to the graphics card once. @param {Mesh} mesh @param {"TRIANGLES" | "LINES"} [mode] */
  #kept(mesh, mode = "TRIANGLES") {
    const vertices = mode === "LINES" ? mesh.lines : mesh.triangles;
    return this.#batches.get(vertices) ?? this.#loaded(vertices, vertices, mode);
  }

  /** @param {string | number[]} key @param {number[]} vertices @param {"TRIANGLES" | "LINES"} [mode] */
  #loaded(key, vertices, mode = "TRIANGLES") {
    const batch = this.#batches.get(key) ?? /** @type {Painter} */ (this.painter).batch(mode);
    this.#batches.set(key, batch);
    batch.load(vertices);
    return batch;
  }
}
