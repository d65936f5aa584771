// The figures and words round the edge of the picture.

import { fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { weaponColor } from "../watch/3d/models.js";
import { healthColor, itemColor } from "../watch/colors.js";
import { clock, nameOf, plain, tell, toned } from "../watch/format.js";
import { CALLS, COMBO_KEYS, WEAPON_KEYS } from "./input.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Knowledge } from "./knowledge.js" */

const FEED_LINES = 5;
const BANNER_SECONDS = 2.5;
const LISTED_MATES = 7;

/** A part that is drawn again only when its state changes.
 * @template State @param {string} name @param {(known: Knowledge) => State} stateOf @param {(state: State, known: Knowledge) => Child} draw */
function part(name, stateOf, draw) {
  const element = h("div", { class: `play-${name}` });
  let shown = "";
  /** @param {Knowledge} known */
  const update = (known) => {
    const state = stateOf(known);
    if (shown !== (shown = JSON.stringify(state ?? null))) fill(element, draw(state, known));
  };
  return { element, update };
}

/** The person's side, and the best of the others. */
const score = () =>
  part(
    "score",
    ({ frame, head, own }) => {
      const scores = frame?.scores ?? {};
      const rival = Object.keys(scores)
        .filter((side) => side !== own.side)
        .sort((a, b) => scores[b] - scores[a])[0];
      return {
        sides: [own.side, rival].map((side) => ({
          side,
          score: scores[side] ?? 0,
          flag: frame?.flags.find((flag) => flag.side === side)?.state,
        })),
        owners: frame?.points.map((point) => point.owner) ?? [],
        left: clock(Math.max(Math.ceil(head.settings.minutes * 60 - (frame?.time ?? 0)), 0)),
      };
    },
    ({ sides, owners, left }) => {
      const [ours, theirs] = sides.map(({ side, score, flag }) =>
        h(
          "span",
          { style: toned(side), "data-side": side },
          flag && h("span", { class: "play-flag", "data-state": flag, title: flag }, icon("flag")),
          h("strong", {}, score),
        ),
      );
      const pips = owners.map((owner) => h("i", { style: toned(owner) }));
      return [ours, h("time", {}, left, h("span", {}, pips)), theirs];
    },
  );

const vitals = () =>
  part(
    "vitals",
    ({ me, sight }) =>
      me && {
        health: me.health,
        armor: me.armor,
        adrenaline: me.adrenaline,
        combo: me.combo,
        power: Math.ceil(sight?.kit?.powerup_seconds ?? 0),
      },
    (me, { head: { rules } }) => {
      /** @param {string} name @param {number} value @param {number} full @param {string} color */
      const gauge = (name, value, full, color) =>
        h(
          "div",
          { "data-gauge": name, style: { "--tone": color, "--share": String(Math.min(value / full, 1)) } },
          h("strong", {}, value),
          h("small", {}, plain(name)),
        );
      return (
        me && [
          gauge("health", me.health, 100, healthColor(me.health)),
          gauge("armour", me.armor, rules.max_armor, itemColor("armor")),
          rules.max_adrenaline > 0 &&
            gauge(me.combo ?? "adrenaline", me.adrenaline, rules.max_adrenaline, itemColor("adrenaline")),
          me.power > 0 && gauge("power-up", me.power, 30, itemColor("powerup")),
        ]
      );
    },
  );

const weapons = () =>
  part(
    "weapons",
    ({ sight }) => sight?.kit && { ammo: sight.kit.ammo, chosen: sight.kit.next_weapon },
    (kit, { head }) => {
      if (!kit?.ammo[kit.chosen]) return null;
      const slots = Object.keys(head.rules.weapons).map((name, n) => {
        const state =
          name === kit.chosen
            ? "chosen"
            : !kit.ammo[name]
              ? "absent"
              : kit.ammo[name][0] === 0
                ? "dry"
                : "owned";
        return h("i", { class: state, style: { "--tone": weaponColor(name) } }, WEAPON_KEYS[n] ?? "·");
      });
      const [first, second] = kit.ammo[kit.chosen];
      return [
        h(
          "p",
          { style: { "--tone": weaponColor(kit.chosen) } },
          h("small", {}, plain(kit.chosen)),
          h("strong", {}, first ?? "∞"),
          typeof second === "number" && second !== first && h("b", {}, second),
        ),
        h("div", {}, slots),
      ];
    },
  );

const feed = () =>
  part(
    "feed",
    ({ news }) => news.slice(-FEED_LINES),
    (news, known) => news.map((event) => h("p", {}, tell(known, event))),
  );

/** What matters most just now. */
const banner = () =>
  part(
    "banner",
    ({ me, news, own, frame, death, sight }) => ({
      alive: !!me,
      event: me
        ? news.findLast(
            (it) =>
              (frame?.time ?? 0) - it.time < BANNER_SECONDS &&
              (it.type !== "kill" || (it.killer === own.id && it.victim !== own.id)),
          )
        : death,
      lines: [
        me?.has_flag && "You have the flag. Take it to your base",
        ...(frame?.markers
          .filter((marker) => marker.player === own.id)
          .map(({ label }) => label && `You are: ${label}`) ?? []),
        sight?.notes.join(" · "),
      ],
    }),
    ({ alive, event, lines }, known) => [
      event && h("h2", {}, tell(known, event)),
      [!alive && "Out of play", ...lines].map((line) => line && h("p", {}, line)),
    ],
  );

const hints = () =>
  part(
    "hints",
    ({ pickups, sight }) => ({
      picked: pickups.slice(-3).map(({ type }) => type),
      combos: sight?.kit?.combos ?? [],
    }),
    ({ picked, combos }) => [
      picked.map((type) => h("p", {}, `+ ${plain(type)}`)),
      combos.length > 0 &&
        h(
          "p",
          {},
          combos
            .slice(0, COMBO_KEYS.length)
            .flatMap((name, n) => [h("kbd", {}, COMBO_KEYS[n]), ` ${plain(name)} `]),
        ),
    ],
  );

const radio = () =>
  part(
    "radio",
    ({ reports }) => reports.orders,
    (orders, known) => {
      const mates = known.head.roster.filter(
        ({ side, id }) => side === known.own.side && id !== known.own.id,
      );
      const ordered = mates.filter(({ id }) => orders[id]).slice(0, LISTED_MATES);
      return (
        mates.length > 0 && [
          ordered.map(({ id }) => h("p", {}, nameOf(known, id), ` ${orders[id]}`)),
          h(
            "p",
            { class: "play-calls" },
            Object.entries(CALLS).map(([key, order]) => h("span", {}, h("kbd", {}, key), ` ${order}`)),
          ),
        ]
      );
    },
  );

export const scoreboard = () =>
  part(
    "scoreboard",
    ({ sight, frame }) => ({
      tallies: sight?.tallies ?? [],
      own: frame?.player_scores ?? [],
      goal: frame?.flags.length ? "Captures" : frame?.points.length ? "Points" : "",
    }),
    ({ tallies, own, goal }, known) => {
      const sides = Object.keys(known.head.teams);
      const seats = known.head.roster.filter(({ id }) => tallies[id]);
      /** @param {{side: string}} seat */
      const rank = ({ side }) => (sides.length > 2 ? 0 : sides.indexOf(side));
      seats.sort(
        (a, b) =>
          rank(a) - rank(b) || (own[b.id] ?? 0) - (own[a.id] ?? 0) || tallies[b.id][0] - tallies[a.id][0],
      );
      /** @param {"th" | "td"} tag @param {Node | string} name @param {(string | number)[]} values */
      const cells = (tag, name, [frags, deaths, goals, score]) => [
        h(tag, {}, name),
        ...[frags, deaths, ...(goal ? [goals] : []), ...(own.length ? [score] : [])].map((value) =>
          h(tag, { class: "number" }, value),
        ),
      ];
      const rows = seats.map(({ id }) =>
        h(
          "tr",
          { class: id === known.own.id && "own" },
          cells("td", nameOf(known, id), [...tallies[id], own[id]]),
        ),
      );
      const heads = cells("th", "Player", ["Frags", "Deaths", goal, "Score"]);
      return h("table", { class: "table" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
    },
  );

export function hud() {
  const parts = [score(), feed(), banner(), hints(), radio(), vitals(), weapons()];
  const element = h(
    "div",
    { class: "play-hud" },
    parts.map((each) => each.element),
  );
  return { element, update: (/** @type {Knowledge} */ known) => parts.forEach((each) => each.update(known)) };
}
