// What a bot believes against what is true: as tables, and on the map.

import { fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { sideColor } from "../watch/colors.js";
import { condition, plain } from "../watch/format.js";
import { distance } from "../watch/level/vectors.js";
import { needsDecisions } from "./format.js";

/** @typedef {import("./types.js").Moment} Moment @typedef {import("./types.js").Xyz} Xyz */
/** @typedef {import("../watch/session.js").Session} Session */
/** @typedef {[tone: string, text: string]} Verdict */

const NEAR = 0.4; // seconds of running, within which a belief counts as right
/** @type {Verdict[]} */
const [RIGHT, WRONG, UNAWARE] = [
  ["good", "right"],
  ["error", "wrong"],
  ["faint", "unaware"],
];

export class BeliefsTab {
  element = h("div", { class: "why-sheet" });
  /** @type {Moment | null} what the map is drawn from */
  moment = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Moment} moment @param {number} player */
  show(moment, player) {
    const { beliefs, truth } = moment;
    if (!beliefs) {
      const dead = h("p", { class: "faint" }, "A bot has beliefs only while it lives.");
      return fill(this.element, this.session.head.decisions ? dead : needsDecisions("Beliefs"));
    }
    const side = this.session.seat(player)?.side;
    const others = this.session.head.roster.filter((seat) => seat.id !== player);
    /** @param {boolean} ours */
    const players = (ours) =>
      others.filter((it) => (it.side === side) === ours).map((it) => this.#player(it, moment));
    const flags = truth.flags.map((flag) => {
      const believed = beliefs.flags.find((each) => each.side === flag.side);
      const verdict = !believed
        ? UNAWARE
        : believed.state !== flag.state
          ? WRONG
          : this.#gap(believed.position, flag.position);
      return row(
        `${flag.side} flag`,
        flag.side,
        believed ? this.#flag(believed) : "",
        this.#flag(flag),
        verdict,
      );
    });
    const points = truth.points.map(({ name, owner }) => {
      const believed = beliefs.points.find((each) => each.name === name);
      const verdict = !believed ? UNAWARE : believed.owner === owner ? RIGHT : WRONG;
      return row(name, owner, believed ? (believed.owner ?? "nobody's") : "", owner ?? "nobody's", verdict);
    });
    /** @type {[string, HTMLElement[]][]} */
    const groups = [
      ["Objectives", [...flags, ...points]],
      ["Enemies", players(false)],
      ["Teammates", players(true)],
      ["Items", this.#items(moment)],
    ];
    const tables = groups.map(([title, rows]) => {
      const head = h(
        "tr",
        {},
        h("th", {}, h("h3", {}, title)),
        ["It believes", "In truth", ""].map((text) => h("th", {}, text)),
      );
      return (
        rows.length > 0 &&
        h("table", { class: "table why-beliefs" }, h("thead", {}, head), h("tbody", {}, rows))
      );
    });
    const key = "On the map, a dashed ring is where it believes somebody to be, with a line to the truth.";
    const remote = /^\s*gamebots(99)?:/i.test(this.session.head.settings.world);
    const doubt = remote && " Over GameBots, the truth is only what our connections were told.";
    return fill(this.element, h("p", { class: "why-hint" }, icon("map"), key, doubt), tables);
  }

  /** @type {import("../watch/session.js").Overlay} */
  overlay = ({ context, at, frame }) => {
    if (!this.moment?.beliefs) return;
    const { contacts, flags } = this.moment.beliefs;
    /** @param {Xyz} believed @param {Xyz | null | undefined} truth @param {string | undefined} side @param {string} label */
    const ghost = (believed, truth, side, label) => {
      const [x, y] = at(believed);
      const far = !truth || this.#gap(believed, truth) !== RIGHT;
      context.strokeStyle = context.fillStyle = sideColor(side);
      context.setLineDash([3, 3]);
      context.beginPath();
      context.arc(x, y, 13, 0, 2 * Math.PI);
      if (truth && far) (context.moveTo(x, y), context.lineTo(...at(truth)));
      context.stroke();
      if (far) context.fillText(`${label}?`, x, y - 17);
    };
    Object.assign(context, { lineWidth: 1.5, font: "600 11px sans-serif", textAlign: "center" });
    for (const { id, position } of contacts) {
      const seat = this.session.seat(id);
      ghost(position, frame.players.find((each) => each.id === id)?.position, seat?.side, seat?.name ?? "");
    }
    for (const { side, position } of flags)
      if (position) ghost(position, frame.flags.find((each) => each.side === side)?.position, side, "flag");
  };

  /** @param {import("../watch/records.js").Seat} seat @param {Moment} moment */
  #player({ id, name, side }, { beliefs, truth, time }) {
    const contact = beliefs?.contacts.find((each) => each.id === id);
    const body = truth.players.find((each) => each.id === id);
    const real = body ? `${condition(body)}${body.has_flag ? ", has the flag" : ""}` : "dead";
    if (!contact) return row(name, side, "", real, body ? UNAWARE : ["", ""]);
    const believed = contact.visible ? "in sight" : `located ${(time - contact.known_at).toFixed(1)} s ago`;
    return row(name, side, believed, real, body ? this.#gap(contact.position, body.position) : WRONG);
  }

  /** Those that it takes to be gone, and those that are. @param {Moment} moment */
  #items({ beliefs, truth, time }) {
    const expected = new Map(beliefs?.items);
    return this.session.level.spots.flatMap(({ id, type }) => {
      const [back, gone] = [expected.get(id), truth.empty_spots.includes(id)];
      if (back === undefined && !gone) return [];
      const believed = back === undefined ? "there" : back ? `back in ${Math.ceil(back - time)} s` : "gone";
      const verdict = (back !== undefined) === gone ? RIGHT : WRONG;
      return row(plain(type), null, believed, gone ? "gone" : "there", verdict);
    });
  }

  /** @param {import("../watch/records.js").Flag} flag */
  #flag({ state, holder }) {
    return holder === null ? state : `${state} by ${this.session.seat(holder)?.name}`;
  }

  /** @param {Xyz | null} believed @param {Xyz | null} truth @returns {Verdict} */
  #gap(believed, truth) {
    if (!believed || !truth) return truth ? ["warning", "place unknown"] : RIGHT;
    const gap = distance(believed, truth);
    return gap <= NEAR * this.session.head.rules.run_speed
      ? RIGHT
      : ["warning", `${Math.round(gap)} units off`];
  }
}

/** @param {string} name @param {string | null} side @param {string} believed @param {string} truth @param {Verdict} verdict */
function row(name, side, believed, truth, [tone, text]) {
  return h(
    "tr",
    { "data-name": name },
    h("td", { class: "clip", style: side ? { color: sideColor(side) } : null }, name),
    h("td", { class: believed ? "clip" : "faint" }, believed || "nothing"),
    h("td", { class: "muted clip" }, truth),
    h("td", { class: "number" }, text && h("span", { class: `badge ${tone}` }, text)),
  );
}
