// What each player has done, counted from the events.

import { countUpTo } from "./recording.js";

/** @import { Session } from "./session.js" */
/** @typedef {{kills: number, deaths: number, captured: number, taken: number, returned: number, points: number}} Tally */
/** @typedef {{key: keyof Tally, letter: string, title: string}} Column */

/** @type {Record<"flags" | "points" | "fights", Column[]>} */
const COLUMNS = {
  flags: [
    { key: "captured", letter: "C", title: "Captures" },
    { key: "taken", letter: "T", title: "Flags taken" },
    { key: "returned", letter: "R", title: "Flags returned" },
  ],
  points: [{ key: "points", letter: "P", title: "Points taken" }],
  fights: [
    { key: "kills", letter: "K", title: "Kills" },
    { key: "deaths", letter: "D", title: "Deaths" },
  ],
};

/** Those that the match's objectives call for. @param {Session} session */
export function columnsOf({ frame }) {
  return [
    ...(frame?.flags.length ? COLUMNS.flags : []),
    ...(frame?.points.length ? COLUMNS.points : []),
    ...COLUMNS.fights,
  ];
}

/** By player. Kills are of enemies only. @param {Session} session @param {number} time */
export function tallies(session, time) {
  const none = { kills: 0, deaths: 0, captured: 0, taken: 0, returned: 0, points: 0 };
  /** @type {Map<number | null, Tally>} */
  const counts = new Map(session.head.roster.map(({ id }) => [id, { ...none }]));
  /** @param {number | null} player @param {string} key */
  const count = (player, key) => {
    const tally = counts.get(player);
    if (tally && Object.hasOwn(tally, key)) tally[/** @type {keyof Tally} */ (key)]++;
  };
  const { highlights } = session.recording;
  for (const event of highlights.slice(0, countUpTo(highlights, time))) {
    if (event.type === "flag") count(event.player, event.change);
    if (event.type === "point") count(event.player, "points");
    if (event.type !== "kill") continue;
    count(event.victim, "deaths");
    if (session.seat(event.killer)?.side !== session.seat(event.victim)?.side) count(event.killer, "kills");
  }
  return counts;
}
