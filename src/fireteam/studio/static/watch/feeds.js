// What has happened and what was said, up to the time shown.

import { fill, h, segmented } from "../common/dom.js";
import { countUpTo } from "./tape.js";
import { clock, isCapture, nameOf, tell } from "./words.js";

/** @import { Message } from "./records.js" */
/** @import { Session } from "./session.js" */

const FEED = { seconds: 7, lines: 4 };
const LOG_LINES = 60;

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
    const { highlights } = session.tape;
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
  const row = (time, text) =>
    h(
      "button",
      { type: "button", onclick: () => session.seek(time) },
      h("time", {}, clock(time)),
      h("span", {}, text),
    );
  /** @param {Message} message */
  const said = ({ time, player, to, kind, text }) =>
    row(time, [
      nameOf(session, player),
      to !== null && [" to ", nameOf(session, to)],
      h("span", { class: kind === "user" && "watch-said" }, ` ${text}`),
    ]);
  const radio = h("div", {
    class: "watch-log watch-radio scroll",
    "data-empty": "Nothing has been said yet.",
  });
  const events = h("div", {
    class: "watch-log watch-events scroll",
    "data-empty": "Nothing has happened yet.",
    hidden: true,
  });
  const showRadio = lister(radio, said);
  const showEvents = lister(events, (/** @type {import("./records.js").Highlight} */ event) =>
    row(event.time, tell(session, event)),
  );
  /** @template {{time: number}} Line @param {Line[]} lines */
  const latest = (lines) => lines.slice(0, countUpTo(lines, session.time)).slice(-LOG_LINES).reverse();
  const update = () => {
    const span = session.tape.span(session.time);
    if (radio.hidden) showEvents(latest(session.tape.highlights));
    else if (span) showRadio(latest(span.radio));
  };
  /** @param {string} chosen */
  const choose = (chosen) => {
    [radio.hidden, events.hidden] = [chosen !== "radio", chosen !== "events"];
    update();
  };
  // Where nobody has a teammate or a radio, the events are all there is.
  const { roster, teams } = session.head;
  const first =
    roster.length > Object.keys(teams).length && roster.some((seat) => seat.driver === "team")
      ? "radio"
      : "events";
  choose(first);
  session.on("tick", update, signal);
  const tabs = segmented(
    [
      ["radio", "Radio"],
      ["events", "Events"],
    ],
    first,
    choose,
  );
  return h("section", { class: "watch-logs" }, tabs, radio, events);
}
