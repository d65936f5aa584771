// The form for a new match. It remembers what was last chosen.

import { button, field, fill, grouped, h, iconButton, segmented, select } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { messageOf } from "../common/notices.js";
import { keep, recall } from "../common/store.js";
import { changeMode, commandOf, firstDraft, NATIVE, newPlayer, orderOf, settle, SKILLS, teamsFor } from "./choices.js";
import { mapPicker } from "./maps.js";

const MAX_FURTHER = 14; // players of a free-for-all, beyond the two
/** @type {[string, string][]} */
const SPEEDS = [
  ["0.5", "Half speed"],
  ["1", "Real time"],
  ["2", "2×"],
  ["4", "4×"],
  ["8", "8×"],
  ["0", "Flat out"],
];

/** @param {Record<string, {title: string}>} table @returns {[string, string][]} */
const titles = (table) => Object.entries(table).map(([name, { title }]) => [name, title]);

export class MatchForm {
  /** @type {import("./choices.js").Draft} */
  #draft;
  #command = h("code", { class: "home-command grow" });
  #problem = h("p", { class: "notice error", role: "alert", hidden: true });

  /**
   * @param {import("./choices.js").Choices} choices
   * @param {(order: import("./choices.js").Order) => Promise<void>} start @param {AbortSignal} signal
   */
  constructor(choices, start, signal) {
    this.choices = choices;
    this.#draft = { ...firstDraft(choices), ...recall("match", {}) };
    this.signal = signal;
    this.startButton = h("button", { class: "button primary large" }, icon("play"), "Start match");
    /** @param {string} [person] the side on which the user takes a seat */
    this.start = async (person) => {
      if (this.startButton.disabled) return;
      this.startButton.disabled = true;
      await start({ ...orderOf(this.choices, this.#draft), person }).catch((error) => {
        fill(this.#problem, messageOf(error)).hidden = false;
      });
      this.startButton.disabled = false;
    };
    const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), this.start());
    this.element = h("form", {
      class: "home-form",
      "aria-label": "New match",
      onsubmit,
      oninput: () => this.#keep(),
    });
    this.#draw();
  }

  /** The folder's files have changed. @param {import("./choices.js").Choices} choices */
  offer(choices) {
    if (JSON.stringify(choices) === JSON.stringify(this.choices)) return;
    this.choices = choices;
    this.#draw();
  }

  #keep() {
    keep("match", this.#draft);
    this.#problem.hidden = true;
    fill(this.#command, commandOf(this.choices, orderOf(this.choices, this.#draft)));
  }

  /** @param {boolean} [newMode] */
  #draw(newMode = false) {
    const draft = this.#draft;
    settle(this.choices, draft, newMode);
    /** @returns {HTMLElement[]} */
    const controls = () => [
      .../** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll("button, select, input")),
    ];
    const focused = controls().findIndex((each) => each === document.activeElement);
    const modes = segmented(titles(this.choices.modes), draft.mode, (mode) => {
      changeMode(this.choices, draft, mode);
      this.#draw(true);
    });
    modes.classList.add("home-modes");
    const speed = select(SPEEDS, draft.speed, this.#bind(draft, "speed"));
    fill(
      this.element,
      h("header", {}, h("h1", { class: "grow" }, "New match"), this.#worlds()),
      modes,
      this.choices.worlds[draft.world].remote
        ? this.#server()
        : mapPicker(this.choices, draft, (map) => ((draft.map = map), this.#draw()), this.signal),
      h(
        "div",
        { class: "home-sides" },
        this.#side("red"),
        h("span", { class: "home-versus" }, "vs"),
        this.#side("blue"),
      ),
      this.choices.modes[draft.mode].further_sides && this.#further(),
      h(
        "div",
        { class: "home-fields" },
        field("Minutes", this.#number(draft, "minutes", { min: 0.01, step: "any" })),
        field("Score limit (0 for none)", this.#number(draft, "score_limit")),
        field("Seed", this.#number(draft, "seed")),
        field("Speed", speed),
        this.#rules(),
      ),
      this.#problem,
      h("footer", {}, this.#command, this.startButton),
    );
    controls()[focused]?.focus();
    this.element.querySelector('.home-map[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
    this.#keep();
  }

  /**
   * The attributes of a control that edits `owner[key]`.
   * @template {string} Key @param {Record<Key, string>} owner @param {Key} key @param {boolean} [redraw]
   */
  #bind(owner, key, redraw = false) {
    const oninput = (/** @type {Event} */ event) => {
      owner[key] = /** @type {HTMLInputElement} */ (event.target).value;
    };
    return { oninput, onchange: redraw && (() => this.#draw()) };
  }

  /** @template {string} Key @param {Record<Key, string>} owner @param {Key} key @param {Record<string, unknown>} [more] */
  #number(owner, key, more = {}) {
    const isOptional = this.choices.modes[this.#draft.mode].is_file && key !== "seed";
    return h("input", {
      type: "number",
      min: 0,
      required: !isOptional,
      placeholder: isOptional && "the mode's",
      value: owner[key],
      ...this.#bind(owner, key),
      ...more,
    });
  }

  #worlds() {
    const control = segmented(titles(this.choices.worlds), this.#draft.world, (world) => {
      this.#draft.world = world;
      this.#draw();
      if (this.#draft.world !== world)
        fill(this.#problem, `OpenArena cannot be played: ${this.choices.game_missing}`).hidden = false;
    });
    return h("div", { class: "row" }, h("span", { class: "faint" }, "World"), control);
  }

  /** Only in the arena, and where the folder has some. */
  #rules() {
    const { rules_files, worlds } = this.choices;
    if (worlds[this.#draft.world].real_game || rules_files.length === 0) return false;
    const attributes = this.#bind(this.#draft, "rules");
    return field("Rules", select([["", "The usual"], ...rules_files], this.#draft.rules, attributes));
  }

  #server() {
    const address = h("input", {
      value: this.#draft.address,
      required: true,
      ...this.#bind(this.#draft, "address"),
    });
    const hint = "The server chooses the map and keeps the time, so its matches cannot be paused.";
    return h("div", { class: "card" }, field("Host and port", address, hint));
  }

  /** @param {"red" | "blue"} name */
  #side(name) {
    const side = this.#draft[name];
    const about = teamsFor(this.choices, this.#draft).find((team) => team.name === side.team)?.about;
    const size = this.#number(side, "size", { max: 32, "aria-label": `Size of ${name}` });
    return h(
      "section",
      { class: `home-team ${name}` },
      h(
        "div",
        { class: "row" },
        h("h3", {}, name),
        this.#teams(side.team, { "aria-label": `Team of ${name}`, ...this.#bind(side, "team", true) }),
      ),
      h("p", { class: "muted clip", title: about }, about ?? "Your own, from this folder"),
      h(
        "div",
        { class: "home-fields" },
        !this.choices.modes[this.#draft.mode].free_for_all && field("Bots", size),
        field("Skill", this.#skill(side, name)),
        !this.choices.worlds[this.#draft.world].real_game &&
          button(`Play for ${name}`, () => this.element.reportValidity() && this.start(name), {
            class: "home-seat",
            title: "Take the place of one bot, with keys and mouse",
          }),
      ),
    );
  }

  /** @param {import("./choices.js").Player} player @param {string} name */
  #skill(player, name) {
    const native = player.team === NATIVE;
    /** @type {[string, string][]} */
    const levels = SKILLS.map((word, n) => [String(n), native ? String(n) : `${n} · ${word}`]);
    const attributes = { "aria-label": `Skill of ${name}`, ...this.#bind(player, "skill") };
    return select(native ? levels.slice(1, 6) : levels, player.skill, attributes);
  }

  /** @param {string} chosen @param {Record<string, unknown>} attributes */
  #teams(chosen, attributes) {
    const shipped = teamsFor(this.choices, this.#draft).map(({ name }) => name);
    return grouped({ Shipped: shipped, "In this folder": this.choices.team_files }, chosen, attributes);
  }

  #further() {
    const { also } = this.#draft;
    const players = also.map((player, n) => {
      const team = this.#teams(player.team, {
        "aria-label": `Team of player ${n + 3}`,
        ...this.#bind(player, "team", true),
      });
      const remove = iconButton("close", `Remove player ${n + 3}`, () => (also.splice(n, 1), this.#draw()));
      return h("span", {}, team, this.#skill(player, `player ${n + 3}`), remove);
    });
    const addPlayer = () => (also.push(newPlayer(this.choices)), this.#draw());
    const add = button("Add a player, for a free-for-all", addPlayer, { class: "quiet", icon: "plus" });
    return h("div", { class: "home-further" }, players, also.length < MAX_FURTHER && add);
  }
}
