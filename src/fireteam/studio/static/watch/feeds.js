// What has happened and what was said, up to the time shown.

import { fill, h, segmented } from "../common/dom.js";
import { countUpTo } from "./recording.js";
import { clock, isCapture, nameOf, plain, tell } from "./format.js";

/** @import { Message } from "./records.js" */
/** @import { Session } from "./session.js" */

const FEED = { seconds: 7, lines: 4 };
const LOG_LINES = 40;

/** Redraws a list only when its records change. @template {{time: number}} Line @param {HTMLElement} element @param {(line: Line) => HTMLElement} draw */
function lister(element, draw) {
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

/** The radio and the events, newest first. A line leads to its time. @param {Session} session @param {AbortSignal} signal */
export function logs(session, signal) {
  /** @param {number} time @param {import("../common/dom.js").Child} text */
  const row = (time, text) => {
    const words = h("span", {}, text);
    const look = { type: "button", title: words.textContent, onclick: () => session.seek(time) };
    return h("button", look, h("time", {}, clock(time)), words);
  };
  /** @param {Message} message */
  const said = ({ time, player, to, kind, text }) =>
    row(time, [
      nameOf(session, player),
      to !== null && [" to ", nameOf(session, to)],
      kind === "user"
        ? h("span", { class: "watch-said" }, ` ${text}`)
        : ` ${plain(text).replace(/ s$/, "\u00a0s")}`,
    ]);
  const radio = h("div", {
    class: "watch-log watch-radio scroll",
    "data-empty": "Nothing has been said yet.",
    hidden: true,
  });
  const events = h("div", {
    class: "watch-log watch-events scroll",
    "data-empty": "Nothing has happened yet.",
  });
  const showRadio = lister(radio, said);
  const showEvents = lister(events, (/** @type {import("./records.js").Highlight} */ event) =>
    row(event.time, tell(session, event)),
  );
  /** @template {{time: number}} Line @param {Line[]} lines */
  const latest = (lines) => lines.slice(0, countUpTo(lines, session.time)).slice(-LOG_LINES).reverse();
  // Many teams never speak, so the events are shown until something is said or the user chooses.
  let chosen = false;
  /** @param {string} log */
  const choose = (log) => {
    chosen = true;
    [radio.hidden, events.hidden] = [log !== "radio", log !== "events"];
    update();
  };
  const tabs = segmented(
    [
      ["radio", "Radio"],
      ["events", "Events"],
    ],
    "events",
    choose,
  );
  function update() {
    const span = session.recording.span(session.time);
    if (!chosen && span?.radio.length) tabs.querySelector("button")?.click();
    else if (radio.hidden) showEvents(latest(session.recording.highlights));
    else if (span) showRadio(latest(span.radio));
  }
  session.on("tick", update, signal);
  return h("section", { class: "watch-logs" }, tabs, radio, events);
}
