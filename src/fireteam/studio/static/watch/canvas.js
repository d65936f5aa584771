// Small strokes on a 2D canvas, in CSS pixels.

import { GROUND } from "./colors.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {[number, number]} Pixel */

const FACES = 'Inter, "SF Pro Text", -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

/** @param {number} size */
export const font = (size) => `600 ${size}px ${FACES}`;

/** Give a canvas this size, and wipe it. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function wipe(canvas, width, height) {
  const [across, down] = [width, height].map((length) => Math.max(Math.round(length * devicePixelRatio), 1));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const context = /** @type {Context} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  context.lineCap = context.lineJoin = "round";
  context.textAlign = "center";
  context.textBaseline = "middle";
  return context;
}

/** @param {Context | Path2D} path @param {Pixel[]} pixels @param {boolean} [closed] */
export function trace(path, pixels, closed = false) {
  pixels.forEach(([x, y], n) => (n ? path.lineTo(x, y) : path.moveTo(x, y)));
  if (closed && pixels.length) path.lineTo(...pixels[0]); // closePath takes longer, the longer the path
}

/** Begin a path. @param {Context} context @param {Pixel[]} pixels @param {boolean} [closed] */
export function outline(context, pixels, closed = false) {
  context.beginPath();
  trace(context, pixels, closed);
}

/** Begin a path. @param {Context} context @param {Pixel} centre @param {number} radius */
export function circle(context, [x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {Context} context @param {string | CanvasGradient} color */
export function paint(context, color) {
  context.fillStyle = color;
  context.fill();
}

/** @param {Context} context @param {string | CanvasGradient} color @param {number} width @param {number[]} [dashes] */
export function stroke(context, color, width, dashes) {
  context.strokeStyle = color;
  context.lineWidth = width;
  if (dashes) context.setLineDash(dashes);
  context.stroke();
  if (dashes) context.setLineDash([]);
}

/** Text that can be read on any ground. @param {Context} context @param {string} text @param {Pixel} place @param {string} color @param {number} size */
export function caption(context, text, [x, y], color, size) {
  context.font = font(size);
  context.strokeStyle = `${GROUND}cc`;
  context.lineWidth = 3;
  context.strokeText(text, x, y);
  context.fillStyle = color;
  context.fillText(text, x, y);
}
