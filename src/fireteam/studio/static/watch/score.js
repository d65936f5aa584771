// The score over the picture.

import { fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { toned } from "./format.js";

/** @import { Session } from "./session.js" */

/** The sides, the leader first. @param {Session} session */
export function ranking({ head, frame }) {
  const scores = frame?.scores ?? {};
  const sides = [...new Set([...Object.keys(head.teams), ...head.roster.map((seat) => seat.side)])];
  return sides.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
}

/** @param {Session} session */
export const isFreeForAll = (session) => ranking(session).length > 2;

/** In a free-for-all it shows the two leaders. @param {Session} session @param {AbortSignal} signal */
export function scoreLine(session, signal) {
  const element = h("div", { class: "watch-score" });
  let shown = "";
  const update = () => {
    const { frame, head } = session;
    const sides = isFreeForAll(session) ? ranking(session).slice(0, 2) : Object.keys(head.teams);
    const flags = frame?.flags.map(({ side, state }) => ({ side, state })) ?? [];
    const points = frame?.points.map(({ name, owner }) => ({ name, owner })) ?? [];
    const state = JSON.stringify([sides, frame?.scores, flags, points]);
    if (state === shown) return;
    shown = state;
    /** @param {string} side */
    const half = (side) => {
      const flag = flags.find((each) => each.side === side);
      const name =
        (isFreeForAll(session) && head.roster.find((seat) => seat.side === side)?.name) || head.teams[side];
      return h(
        "div",
        { class: "watch-side", style: toned(side), "data-side": side },
        flag &&
          h(
            "span",
            { class: "watch-flag", "data-state": flag.state, title: `The ${side} flag is ${flag.state}` },
            icon("flag"),
          ),
        h("span", { class: "clip", title: name }, name),
        h("strong", {}, Math.floor(frame?.scores[side] ?? 0)),
      );
    };
    const pips = points.map(({ name, owner }) =>
      h("i", { style: toned(owner), title: `${name}: ${owner ?? "nobody"}` }),
    );
    fill(
      element,
      sides[0] && half(sides[0]),
      h("div", { class: "watch-pips" }, pips),
      sides[1] && half(sides[1]),
    );
  };
  session.on("tick", update, signal);
  update();
  return element;
}
