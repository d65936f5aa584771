// What has happened and what was said, up to the time shown. The newest is first, and a line leads to its time.

import { button, h, segmented } from "../common/dom.js";
import { lister } from "./feeds.js";
import { clock, nameOf, plain, tell } from "./format.js";
import { countUpTo } from "./recording.js";

/** @import { Highlight, Message } from "./records.js" */
/** @import { Session } from "./session.js" */

/**
 * @template Line
 * @typedef {object} Source
 * @property {() => Line[]} lines in order of time
 * @property {() => boolean} lacksEarlier
 * @property {() => unknown} fetchEarlier
 */

const LINES = { first: 40, more: 200 };

/** @param {Session} session @param {AbortSignal} signal */
export function logs(session, signal) {
  /** @type {Source<Highlight>} */
  const events = { lines: () => session.recording.highlights, lacksEarlier: () => false, fetchEarlier() {} };
  /** @param {Message} message */
  const said = ({ player, to, kind, text }) => [
    nameOf(session, player),
    to !== null && [" to ", nameOf(session, to)],
    kind === "user"
      ? h("span", { class: "watch-said" }, ` ${text}`)
      : ` ${plain(text).replace(/ s$/, "\u00a0s")}`,
  ];
  const all = [
    log(session, "Events", "Nothing has happened yet.", events, (event) => tell(session, event)),
    log(session, "Radio", "Nothing has been said yet.", radio(session, false), said),
    log(session, "Timers", "Nobody has told when an item is back.", radio(session, true), said),
  ];
  let [shown] = all;
  /** @param {string} title */
  const choose = (title) => {
    shown = all.find((each) => each.title === title) ?? shown;
    for (const each of all) each.element.hidden = each !== shown;
    shown.update();
  };
  choose(shown.title);
  session.on("tick", () => shown.update(), signal);
  const tabs = segmented(
    all.map(({ title }) => [title, title]),
    shown.title,
    choose,
  );
  return h("section", { class: "watch-logs" }, tabs, ...all.map(({ element }) => element));
}

/**
 * @template {{time: number}} Line
 * @param {Session} session @param {string} title @param {string} empty @param {Source<Line>} source
 * @param {(line: Line) => import("../common/dom.js").Child} word
 */
function log(session, title, empty, source, word) {
  const rows = h("div", { class: `watch-lines watch-${title.toLowerCase()}`, "data-empty": empty });
  const show = lister(rows, (/** @type {Line} */ line) => {
    const words = h("span", {}, word(line));
    const look = { type: "button", title: words.textContent, onclick: () => session.seek(line.time) };
    return h("button", look, h("time", {}, clock(line.time)), words);
  });
  let limit = LINES.first;
  const showEarlier = async () => {
    await source.fetchEarlier();
    limit += LINES.more;
    update();
  };
  const earlier = button("Show earlier", showEarlier, { class: "quiet" });
  function update() {
    const lines = source.lines();
    const count = countUpTo(lines, session.time);
    show(lines.slice(Math.max(count - limit, 0), count).reverse());
    earlier.hidden = count <= limit && !source.lacksEarlier();
  }
  return { title, update, element: h("div", { class: "watch-log scroll" }, rows, earlier) };
}

/** The items' timers, or all other messages. @param {Session} session @param {boolean} timers @returns {Source<Message>} */
function radio(session, timers) {
  /** With no gap, up to the end of `span`. @type {Message[]} */
  let known = [];
  /** @type {import("./recording.js").Span | undefined} */
  let span;
  let firstOfAll = NaN; // its time, once the server has told
  return {
    lines() {
      const now = session.recording.span(session.time);
      if (!now || now === span) return known;
      span = now;
      const fresh = span.radio.filter(({ kind }) => (kind === "item") === timers);
      const from = fresh.at(0)?.time ?? -1;
      const joins = (known.at(-1)?.time ?? -1) >= from;
      return (known = [...(joins ? known.filter(({ time }) => time < from) : []), ...fresh]);
    },
    lacksEarlier: () => countUpTo(known, session.time) >= LINES.first && known[0].time !== firstOfAll,
    async fetchEarlier() {
      const [{ time }] = known;
      const earlier = await session.recording.messagesBefore(time, LINES.more, timers);
      if (earlier.length < LINES.more) firstOfAll = earlier.at(0)?.time ?? time;
      if (known.at(0)?.time === time) known = [...earlier, ...known];
    },
  };
}
