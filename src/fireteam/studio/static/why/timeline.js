// A trace's timeline: for each plan a band that is coloured by the actions that run.

import { fill, h } from "../common/dom.js";

const COLORS = ["#55a4ff", "#56d69a", "#ffb340", "#b9a5ff", "#6fd3e6", "#ff7a80", "#c8d96a", "#d9a074"];
const OTHERS = "#778397";
const [WIDTH, BAND] = [2400, 10]; // of the canvas, in its own pixels

export class TraceTimeline {
  #marks = h("div", { class: "why-marks" });

  /**
   * @param {[number, string][][]} actions for each plan, the ticks from which other actions run
   * @param {number} ticks @param {(tick: number) => void} seek
   */
  constructor(actions, ticks, seek) {
    this.ticks = ticks;
    const names = [...new Set(actions.flat().map(([, name]) => name))].filter(Boolean);
    /** @param {string} name */
    const color = (name) => COLORS[names.indexOf(name)] ?? OTHERS;
    const canvas = h("canvas", { width: WIDTH, height: BAND * actions.length });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    actions.forEach((changes, band) =>
      changes.forEach(([tick, name], n) => {
        context.fillStyle = name ? color(name) : "transparent";
        const length = (changes[n + 1]?.[0] ?? ticks) - tick;
        context.fillRect(
          (tick * WIDTH) / ticks,
          band * BAND,
          Math.max(2, (length * WIDTH) / ticks),
          BAND - (band + 1 < actions.length ? 1 : 0),
        );
      }),
    );
    const oninput = () => seek(this.slider.valueAsNumber);
    /** @type {HTMLInputElement} */
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: ticks - 1,
      value: 0,
      "aria-label": "Tick",
      oninput,
    });
    const key = names
      .slice(0, COLORS.length)
      .map((name) => h("span", { style: { "--color": color(name) } }, name));
    const track = h(
      "div",
      { class: "why-track", style: { "--ticks": String(ticks) } },
      canvas,
      this.#marks,
      this.slider,
    );
    const power = 10 ** Math.floor(Math.log10(ticks));
    const step = Math.max(1, ticks < 3 * power ? power / 2 : power);
    const labels = Array.from({ length: Math.ceil(ticks / step) }, (_, n) =>
      h("span", { style: { left: `${(100 * (n * step + 0.5)) / ticks}%` } }, n * step),
    );
    const scale = h("div", { class: "why-ticks", "aria-hidden": "true" }, labels);
    this.element = h("div", { class: "grow" }, track, scale, h("div", { class: "why-key" }, key));
  }

  /** @param {number[]} ticks */
  mark(ticks) {
    const lefts = new Set(ticks.map((tick) => `${((100 * (tick + 0.5)) / this.ticks).toFixed(1)}%`));
    fill(
      this.#marks,
      [...lefts].map((left) => h("i", { style: { left } })),
    );
  }
}
