// In an exported page this stands in for common/api.js, and answers from what share/answers.py stored.

import { Refusal } from "../common/api.js";
import { unpackFrame } from "../watch/records.js";

export * from "../common/api.js";

const KEPT_ANSWERS = 12;
const MOMENTS_SECONDS = 20;
const SPAN_SECONDS = 5;
const LOG_LINES = 500;

/** @type {Map<string, Promise<any>>} the last used is last */
const unpacked = new Map();

/** @param {string} key @returns {Promise<any>} */
export async function stored(key) {
  const element = document.querySelector(`script[data-key="${key}"]`);
  if (!element) throw new Refusal("This page does not hold that part of the match", 404);
  const answer = unpacked.get(key) ?? unpack(element.textContent ?? "");
  unpacked.delete(key);
  unpacked.set(key, answer);
  if (unpacked.size > KEPT_ANSWERS) unpacked.delete([...unpacked.keys()][0]);
  return answer;
}

/** @param {string} base64 */
function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {number} time @param {number} seconds */
const floorTo = (time, seconds) => Math.floor(time / seconds) * seconds;

/** @type {Record<string, (query: any) => Promise<unknown>>} */
const ROUTES = {
  "/api/watch/opening": () => stored("opening"),
  "/api/watch/span": ({ start }) => stored(`span ${start}`),
  "/api/watch/heat": ({ player = "all" }) => stored(`heat ${player}`),
  async "/api/watch/radio"({ time, timers }) {
    /** @type {[time: number, player: number, to: number | null, kind: string][]} */
    const messages = await stored("radio");
    return messages.filter(([at, , , kind]) => at < time && (kind === "item") === timers);
  },
  async "/api/why/navigation"({ player, time }) {
    /** @type {{time: number}[]} */
    const events = await stored(`navigation ${player}`);
    return events.filter((event) => event.time >= time);
  },
  async "/api/why/moment"({ player, time }) {
    /** @type {any[]} */
    const moments = await stored(`moments ${player} ${floorTo(time, MOMENTS_SECONDS)}`);
    const moment = moments.findLast((each) => each.time <= time) ?? moments[0];
    const { excerpt } = await stored("opening");
    /** @type {{frames: any[][]}} */
    const { frames } = await stored(`span ${floorTo(Math.max(time, excerpt.start), SPAN_SECONDS)}`);
    return { ...moment, truth: unpackFrame(frames.find(([at]) => at === moment.time) ?? frames[0]) };
  },
  async "/api/why/plans"({ player, time }) {
    /** @type {[time: number, players: number[], plans: unknown[]][]} */
    const changes = await stored("plans");
    return changes.findLast(([since, players]) => since <= time && players.includes(player))?.[2] ?? [];
  },
  async "/api/why/firings"({ player, nodes }) {
    /** @type {[[node: unknown, times: number[]][], any]} */
    const [firings, { progress }] = await Promise.all([stored(`firings ${player}`), stored("opening")]);
    const times = new Map(firings.map(([node, found]) => [JSON.stringify(node), found]));
    return { times: [...nodes].map((node) => times.get(JSON.stringify(node)) ?? []), until: progress.end };
  },
  async "/api/why/log"({ player, time, search = "", skip = 0 }) {
    /** @type {[{time: number, player: number, text: string}[], any]} */
    const [log, { progress }] = await Promise.all([stored("log"), stored("opening")]);
    const own = log.filter((line) => line.player === player && line.time <= time);
    const lines = own.filter(({ text }) => text.toLowerCase().includes(search.toLowerCase()));
    lines.length = Math.max(lines.length - skip, 0);
    const { roster, ending } = progress;
    return { lines: lines.slice(-LOG_LINES), more: lines.length > LOG_LINES, roster, ending };
  },
};

/** @param {string} path @param {unknown} query @returns {Promise<any>} */
export async function get(path, query = {}) {
  if (!Object.hasOwn(ROUTES, path)) throw new Refusal("That needs the studio, and this page is only a replay", 404);
  return ROUTES[path](query);
}

export { get as post, get as getBytes };

/** No match is being played, so a connection to one never opens. */
export function connect() {
  return Object.assign(new EventTarget(), { readyState: WebSocket.CLOSED, send() {}, close() {} });
}
