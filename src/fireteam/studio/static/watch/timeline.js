// The whole match along a line: the first side's kills above it and the second's below, with captures as flags.

import { fill, h, onResize } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { wipe } from "./canvas.js";
import { faded, sideColor } from "./colors.js";
import { clamp } from "./level/vectors.js";
import { clock, sideThatGains, isCapture, tell, toned } from "./format.js";

/** @import { Session } from "./session.js" */

export const LEAD_SECONDS = 3; // a capture is shown from so long before, with its carrier still running
const NEAR_PIXELS = 4; // within which a mark is named under the pointer
const LABEL_PIXELS = 64; // at least, from one time under the line to the next
const LABEL_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600]; // seconds

/** The game seconds that the line stands for. A live match fills it as it goes. @param {Session} session */
function lengthOf({ live, start, end, head }) {
  return Math.max(
    live ? Math.min(60 * head.settings.minutes, Math.ceil((end + 1) / 120) * 120) : 0,
    end - start,
    1e-3,
  );
}

/** @param {Session} session @param {AbortSignal} signal */
export function timeline(session, signal) {
  const canvas = h("canvas");
  const [played, thumb, tip] = ["played", "thumb", "tip"].map((part) => h("div", { class: `watch-${part}` }));
  const [captures, times] = [h("div"), h("div", { class: "watch-times", "aria-hidden": "true" })];
  const element = h(
    "div",
    { class: "watch-timeline", role: "slider", tabindex: 0, "aria-label": "Time", "aria-valuemin": 0 },
    canvas,
    times,
    played,
    captures,
    thumb,
    tip,
  );
  /** @param {number} time */
  const percent = (time) => `${(100 * (time - session.start)) / lengthOf(session)}%`;
  let flagged = "";

  function drawMarks() {
    drawTicks(canvas, session, element.clientWidth, element.clientHeight);
    const labels = roundTimes(session.start, lengthOf(session), element.clientWidth);
    fill(
      times,
      labels.map((time) => h("span", { style: { left: percent(time) } }, clock(time))),
    );
    element.ariaValueMax = String(session.end);
    const found = session.recording.highlights.filter((each) => isCapture(each) && each.time >= session.start);
    if (flagged !== String([found.length, lengthOf(session)]))
      fill(
        captures,
        found.map((event) => {
          const style = { ...toned(sideThatGains(session, event)), left: percent(event.time) };
          const onclick = () => session.seek(event.time - LEAD_SECONDS);
          const label = `Capture at ${clock(event.time)}`;
          return h(
            "button",
            { type: "button", class: "watch-capture", "aria-label": label, style, onclick },
            icon("flag"),
          );
        }),
      );
    flagged = String([found.length, lengthOf(session)]);
    showTime();
  }

  function showTime() {
    played.style.width = thumb.style.left = percent(session.time);
    element.ariaValueNow = session.time.toFixed(2);
    element.ariaValueText = clock(session.time);
  }

  /** @param {PointerEvent} event */
  function timeAt(event) {
    const { left, width } = element.getBoundingClientRect();
    return session.start + clamp((event.clientX - left) / width, 0, 1) * lengthOf(session);
  }

  /** @param {number} time @param {boolean} onCapture */
  function showTip(time, onCapture) {
    const reach = (NEAR_PIXELS * (onCapture ? 3 : 1) * lengthOf(session)) / element.clientWidth;
    /** @param {{time: number}} each */
    const near = (each) => Math.abs(each.time - time) <= reach;
    const events = session.recording.highlights.filter((each) => near(each) && (isCapture(each) || !onCapture));
    const marks = [...session.marks.values()].flat().filter(near);
    const lines = [
      ...marks.slice(0, 1).map((mark) => mark.label),
      ...events.slice(0, 3).map((each) => tell(session, each)),
    ];
    fill(
      tip,
      lines.map((line) => h("p", {}, line)),
      h("time", {}, clock(time)),
    );
    tip.style.left = percent(time);
  }

  /** @param {Event} event */
  const isOnCapture = ({ target }) => target instanceof Element && !!target.closest(".watch-capture");
  // Playback is held during a drag, but not paused: that would pause a live match.
  let dragging = false;
  session.addStopper(() => (dragging ? "wait" : null), signal);
  element.addEventListener("pointerdown", (event) => {
    if (event.button || isOnCapture(event)) return;
    element.setPointerCapture(event.pointerId);
    dragging = true;
    session.seek(timeAt(event));
  });
  element.addEventListener("pointermove", (event) => {
    if (dragging) session.seek(timeAt(event));
    showTip(timeAt(event), isOnCapture(event));
  });
  element.addEventListener("lostpointercapture", () => (dragging = false));
  session.on("time", showTime, signal);
  session.on(["grow", "marks"], drawMarks, signal);
  onResize(element, drawMarks, signal);
  return element;
}

/** As many as have room under the line. @param {number} start @param {number} seconds @param {number} width */
function roundTimes(start, seconds, width) {
  const least = (LABEL_PIXELS * seconds) / Math.max(width, 1);
  const step = LABEL_STEPS.find((each) => each >= least) ?? Math.ceil(least / 3600) * 3600;
  const first = Math.ceil(start / step);
  return Array.from({ length: Math.floor((start + seconds) / step) + 1 - first }, (_, n) => (first + n) * step);
}

/** @param {HTMLCanvasElement} canvas @param {Session} session @param {number} width @param {number} height */
function drawTicks(canvas, session, width, height) {
  const context = wipe(canvas, width, height);
  const [scale, line] = [width / lengthOf(session), 30];
  /** @param {string} color @param {number} time @param {number} top @param {number} tall @param {number} wide */
  const bar = (color, time, top, tall, wide) => {
    context.fillStyle = color;
    context.fillRect(Math.round((time - session.start) * scale), top, wide, tall);
  };
  bar("#1b2230", session.start, line - 2, 4, width);
  bar("#364052", session.start, line - 2, 4, (session.end - session.start) * scale);
  const [first] = Object.keys(session.head.teams);
  for (const event of session.recording.highlights) {
    const side = sideThatGains(session, event);
    if (isCapture(event)) bar(sideColor(side), event.time, 14, line - 14, 1);
    if (event.type === "flag") continue;
    const tall = event.type === "kill" ? 6 : 11;
    bar(
      faded(sideColor(side), 0.75),
      event.time,
      side === first ? line - 4 - tall : line + 4,
      tall,
      event.type === "kill" ? 1 : 2,
    );
  }
  for (const mark of [...session.marks.values()].flat()) bar(mark.color, mark.time, height - 4, 4, 2);
}
