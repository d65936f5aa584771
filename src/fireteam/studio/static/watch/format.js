// A match in words.

import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { sideColor } from "./colors.js";

/** @import { Highlight } from "./records.js" */
/** @import { Session } from "./session.js" */

const OWN_DEATHS = new Map([
  ["fall", "fell"],
  ["hazard", "met a hazard"],
  ["suicide", "gave up"],
  ["mode", "died by the rules"],
]);

/** @param {string} name such as "flak_cannon" */
export const plain = (name) => name.replaceAll("_", " ");

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The living have 0 only where the world does not tell: GameBots, of players that are not ours.
 * @param {{health: number, armor: number}} body */
export const condition = ({ health, armor }) =>
  health ? `${health} health, ${armor} armour` : "health unknown";

/** @param {number} seconds @param {number} [decimals] */
export function clock(seconds, decimals = 0) {
  const cut = Math.floor(seconds * 10 ** decimals + 1e-6) / 10 ** decimals;
  return `${Math.floor(cut / 60)}:${(cut % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0")}`;
}

/** Seconds from "158", "2:38", "0:02:38" or "2m38s", and otherwise NaN. @param {string} text */
export function readClock(text) {
  const forms = [/^(?:(?:(\d+):)?(\d+):)?(\d*\.?\d+)$/, /^(?=.)(?:(\d+)h)?(?:(\d+)m)?(?:(\d*\.?\d+)s?)?$/i];
  const [found] = forms.flatMap((form) => [form.exec(text.trim())].filter(Boolean));
  return found ? found.slice(1).reduce((sum, part) => 60 * sum + Number(part ?? 0), 0) : NaN;
}

/** The style of an element in a side's colour. @param {string | null | undefined} side */
export const toned = (side) => ({ "--tone": sideColor(side) });

/** @param {Pick<Session, "seat">} session @param {number | null} id */
export function nameOf(session, id) {
  const seat = session.seat(id);
  return h("b", { class: "toned", style: toned(seat?.side) }, seat?.name ?? "somebody");
}

/** @param {Pick<Session, "seat">} session @param {Highlight} event @returns {(Node | string)[]} */
export function tell(session, event) {
  if (event.type === "announcement") return [event.text];
  if (event.type === "kill") {
    const victim = nameOf(session, event.victim);
    if (event.killer === null || event.killer === event.victim)
      return [victim, ` ${OWN_DEATHS.get(event.cause) ?? `died by own ${plain(event.cause)}`}`];
    return [
      nameOf(session, event.killer),
      " killed ",
      victim,
      h("small", { class: "faint" }, ` ${plain(event.cause)}`),
    ];
  }
  const who = event.player === null ? null : nameOf(session, event.player);
  if (event.type === "point") return [who ?? event.side, ` won ${event.point}`];
  const flag = h("span", { class: "toned", style: toned(event.side) }, icon("flag"), ` ${event.side} flag`);
  if (!who) return [flag, ` ${event.change}`];
  return [who, ` ${event.change === "taken" ? "took" : event.change} the `, flag];
}

/** @param {Highlight} event */
export const isCapture = (event) => event.type === "flag" && event.change === "captured";

/** The side that an event is good for. @param {Session} session @param {Highlight} event */
export function sideThatGains(session, event) {
  if (event.type === "announcement") return undefined;
  if (event.type === "point") return event.side;
  if (event.type === "kill")
    return event.killer === event.victim ? undefined : session.seat(event.killer)?.side;
  return (
    session.seat(event.player)?.side ?? Object.keys(session.head.teams).find((side) => side !== event.side)
  );
}
