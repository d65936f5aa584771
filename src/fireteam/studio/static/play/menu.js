// What covers the picture while the person is not playing: the keys and the settings, or how the match ended.

import { post } from "../common/api.js";
import { button, field, fill, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { isRunning } from "../common/live.js";
import { report } from "../common/notices.js";
import { link } from "../common/router.js";
import { toned } from "../watch/format.js";
import { scoreboard } from "./hud.js";
import { CALLS, COMBO_KEYS, RANGES } from "./input.js";

/** @type {{keys: string[], does: string}[]} */
export const KEYS = [
  { keys: [..."WASD"], does: "Run; press twice to dodge" },
  { keys: ["Space"], does: "Jump; again at the top" },
  { keys: ["Click", "Right click"], does: "Fire" },
  { keys: ["1–0", "Wheel"], does: "Change weapon" },
  { keys: Object.keys(CALLS), does: "Give orders by radio" },
  { keys: [...COMBO_KEYS], does: "Spend full adrenaline" },
  { keys: ["G"], does: "Throw the weapon" },
  { keys: ["K"], does: "Give up this life" },
  { keys: ["Tab"], does: "Show the scores" },
  { keys: ["Esc"], does: "Pause" },
];

export class Menu {
  #card = h("div", { class: "card play-card" });
  element = h("div", { class: "play-menu" }, this.#card);
  #scores = scoreboard();
  #shown = "";

  /** @param {import("./knowledge.js").Knowledge} known @param {import("./input.js").Input} input
   * @param {{file: string, mode: string, enter: () => void, redraw: () => void}} match */
  constructor(known, input, match) {
    this.known = known;
    this.input = input;
    this.match = match;
  }

  /** @param {import("./types.js").Standing} standing @param {string} lost why the page has no seat, if it has none */
  update(standing, lost) {
    const { known, input } = this;
    const over = !isRunning(standing);
    const state = over
      ? "over"
      : lost
        ? "lost"
        : input.showsScores
          ? "scores"
          : input.present
            ? ""
            : "paused";
    this.element.hidden = !state;
    if (state === "over" || state === "scores") this.#scores.update(known);
    if (state === this.#shown) return;
    this.element.dataset.state = this.#shown = state;
    if (state === "scores") fill(this.#card, this.#scores.element);
    else if (state === "over") fill(this.#card, this.#ending(standing));
    else if (state === "paused") fill(this.#card, this.#pause()).querySelector("button")?.focus();
    else if (state === "lost")
      fill(
        this.#card,
        h("h1", {}, lost),
        h(
          "footer",
          {},
          button("Take the seat", () => location.reload(), { class: "primary" }),
        ),
      );
  }

  #pause() {
    const { known, input, match } = this;
    const [{ side }, begun] = [known.own, !!known.frame?.time];
    const rivals = Object.entries(known.head.teams).flatMap(([each, team]) => (each === side ? [] : [team]));
    /** @param {string} label @param {keyof RANGES} name @param {number} step */
    const slider = (label, name, step) => {
      const [[min, max], value] = [RANGES[name], h("output", {}, input.preferences[name])];
      const oninput = () => {
        input.prefer({ [name]: control.valueAsNumber });
        fill(value, input.preferences[name]);
        match.redraw();
      };
      const control = h("input", { type: "range", min, max, step, value: input.preferences[name], oninput });
      return field(label, h("span", { class: "row" }, control, value));
    };
    const onchange = () => input.prefer({ inverted: !input.preferences.inverted });
    return [
      h(
        "header",
        {},
        h(
          "div",
          { class: "grow" },
          h("h1", {}, begun ? "Paused" : `${match.mode} on ${known.head.map}`),
          h(
            "p",
            { class: "muted" },
            "You play for ",
            h("b", { class: "toned", style: toned(side) }, side),
            `, against ${[...new Set(rivals)].join(", ")}.`,
          ),
        ),
        button(begun ? "Resume" : "Play", match.enter, { class: "primary large", icon: "play" }),
      ),
      h(
        "dl",
        {},
        KEYS.map(({ keys, does }) =>
          h(
            "div",
            {},
            h("dt", {}, does),
            h(
              "dd",
              {},
              keys.map((key) => h("kbd", {}, key)),
            ),
          ),
        ),
      ),
      h(
        "footer",
        {},
        slider("Mouse speed", "sensitivity", 0.1),
        slider("Field of view", "degrees", 1),
        h(
          "label",
          { class: "row grow" },
          h("input", { type: "checkbox", checked: input.preferences.inverted, onchange }),
          "Invert",
        ),
        button("End the match", () => post("/api/run/end", { file: match.file }).catch(report), {
          class: "quiet",
        }),
      ),
    ];
  }

  /** @param {import("./types.js").Standing} standing */
  #ending({ phase, winner, trouble }) {
    const { own } = this.known;
    const verdict = !winner
      ? "A draw"
      : winner === own.side
        ? "You win"
        : `${winner[0].toUpperCase()}${winner.slice(1)} wins`;
    const replay = link("watch", { file: this.match.file, bot: own.name, eyes: "1" });
    return [
      h("h1", {}, phase === "finished" ? verdict : `The match has ${phase}`),
      trouble && h("p", { class: "notice error" }, trouble),
      this.#scores.element,
      h(
        "footer",
        {},
        h("a", { class: "button primary", href: replay }, icon("eye"), "Watch the recording"),
        h("a", { class: "button", href: link("home") }, "New match"),
      ),
    ];
  }
}
