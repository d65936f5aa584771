// The last few events, over the picture.

import { fill, h } from "../common/dom.js";
import { countUpTo } from "./recording.js";
import { isCapture, tell } from "./format.js";

/** @import { Session } from "./session.js" */

const FEED = { seconds: 7, lines: 4 };

/** Redraws a list only when its records change. @template {{time: number}} Line @param {HTMLElement} element @param {(line: Line) => HTMLElement} draw */
export function lister(element, draw) {
  /** @type {Map<string, HTMLElement>} */
  let rows = new Map();
  /** @param {Line[]} lines */
  return (lines) => {
    const keys = lines.map((line) => JSON.stringify(line));
    if (String([...new Set(keys)]) === String([...rows.keys()])) return;
    rows = new Map(keys.map((key, n) => [key, rows.get(key) ?? draw(lines[n])]));
    fill(element, [...rows.values()]);
  };
}

/** @param {Session} session @param {AbortSignal} signal */
export function killFeed(session, signal) {
  const element = h("div", { class: "watch-feed", "aria-label": "Kill feed" });
  /** @param {import("./records.js").Highlight} event */
  const line = (event) => h("p", { class: isCapture(event) && "captured" }, tell(session, event));
  const show = lister(element, line);
  const update = () => {
    const { highlights } = session.recording;
    const [first, last] = [session.time - FEED.seconds, session.time].map((time) =>
      countUpTo(highlights, time),
    );
    show(highlights.slice(Math.max(first, last - FEED.lines), last));
  };
  session.on(["time", "tick"], update, signal);
  return element;
}
