// The searchable list of all that can be put in a plan.

import { fill, h, iconButton, segmented, select } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { short } from "../plan/rows.js";

/** @typedef {import("./session.js").Entry} Entry */

/** An entry without a name stands for a new definition. @type {Entry[]} */
const BLANKS = Object.entries({
  competence: "Picks the first of its choices whose trigger holds.",
  pattern: "Runs its members in turn.",
  adopt: "Repeats its call until its goal holds.",
  parallel: "Runs its members side by side.",
}).map(([kind, help]) => ({
  kind,
  help,
  name: "",
  origin: "",
  parameters: [],
  open: false,
  returns: null,
  channels: [],
}));

const GROUPS = { sense: "Senses", action: "Actions", part: "Definitions" };

/** @param {Entry} entry */
const groupOf = (entry) => (entry.kind === "sense" || entry.kind === "action" ? entry.kind : "part");

/** @param {Entry} entry */
const titleOf = (entry) => short(entry.name) || `New ${entry.kind}`;

export class PalettePane {
  /**
   * @param {{add: (entry: Entry) => void, drag: (entry: Entry, event: DragEvent) => void, load: (game: string) => void}} handlers
   */
  constructor(handlers) {
    this.handlers = handlers;
    /** @type {Entry[]} */
    this.entries = [];
    this.group = "sense";
    this.drawn = "";
    this.search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the palette" });
    this.search.addEventListener("input", () => this.#draw());
    this.search.addEventListener("keydown", (event) => {
      if (event.key.toLowerCase() === "z") event.stopPropagation(); // undo here is the field's, not the plan's
      if (event.key === "Enter" && this.search.value) this.list.querySelector("button")?.click();
    });
    this.list = h("div", { class: "edit-entries scroll grow" });
    this.footer = h("footer", {}, h("span", { class: "faint" }, "Loading senses and actions…"));
    this.tabs = segmented(Object.entries(GROUPS), this.group, (group) => {
      this.group = group;
      this.search.value = "";
      this.#draw();
    });
    const head = h("div", { class: "edit-search" }, icon("search"), this.search, this.tabs);
    this.element = h(
      "aside",
      { class: "panel edit-palette", "aria-label": "Palette" },
      head,
      this.list,
      this.footer,
    );
  }

  /** @param {Entry[]} entries */
  show(entries) {
    const state = JSON.stringify(entries);
    if (state === this.drawn) return;
    this.drawn = state;
    const rank = (/** @type {Entry} */ entry) => ["library", "built in"].indexOf(entry.origin);
    this.entries = [
      ...BLANKS,
      ...entries.toSorted((a, b) => rank(a) - rank(b) || titleOf(a).localeCompare(titleOf(b))),
    ];
    this.#draw();
  }

  /** @param {import("./session.js").Palette} palette @param {string[]} files of Python, in the folder */
  showGame({ game, problem }, files) {
    /** @type {[string, string][]} */
    const usual = [
      ["library", "Fireteam's library"],
      ["unknown", "Another game (names not checked)"],
    ];
    const own = new Set([...files, ...(game.endsWith(".py") ? [game] : [])]);
    const choice = select([...usual, ...own], game, {
      class: "grow",
      "aria-label": "Senses and actions from",
    });
    choice.onchange = () => this.handlers.load(choice.value);
    fill(
      this.footer,
      problem && h("p", { class: "notice error", role: "alert" }, problem),
      h("span", { class: "faint" }, "Senses and actions from"),
      h(
        "div",
        { class: "row" },
        choice,
        iconButton("refresh", "Load them again", () => this.handlers.load(game)),
      ),
    );
  }

  #draw() {
    const words = this.search.value
      .toLowerCase()
      .split(/[\s_]+/)
      .filter(Boolean);
    /** @param {string} text */
    const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
    const named = this.entries.filter((entry) => matches(titleOf(entry)));
    const found = [
      ...new Set([...named, ...this.entries.filter((entry) => matches(`${entry.name} ${entry.help}`))]),
    ];
    const shown = words.length ? found : found.filter((entry) => groupOf(entry) === this.group);
    this.tabs.classList.toggle("idle", words.length > 0);
    fill(
      this.list,
      shown.map((entry) => this.#card(entry)),
      !shown.length && h("p", { class: "faint" }, "Nothing matches."),
    );
  }

  /** @param {Entry} entry */
  #card(entry) {
    const add = () => this.handlers.add(entry);
    /** @param {string} name @param {string} text */
    const fact = (name, text) => h("div", {}, h("span", { class: "plan-value" }, name), ` ${text}`);
    const facts = [
      ...entry.parameters.map((each) =>
        fact(
          each.name,
          `${each.values.words || "any value"}${each.required ? "" : `; default ${each.default}`}`,
        ),
      ),
      entry.returns?.words && fact("gives", entry.returns.words),
      entry.channels.length > 0 && fact("needs", entry.channels.join(", ")),
      entry.origin.endsWith(".py") && fact("from", entry.origin),
    ];
    const takes = entry.parameters.map((each) => each.name).join(", ");
    const adder = iconButton("plus", `Add ${titleOf(entry)}`, add);
    adder.addEventListener("dblclick", (event) => event.stopPropagation());
    return h(
      "div",
      {
        class: `edit-entry edit-entry-${groupOf(entry)}`,
        "data-name": titleOf(entry),
        draggable: "true",
        tabindex: -1,
        ondragstart: (/** @type {DragEvent} */ event) => this.handlers.drag(entry, event),
        ondblclick: add,
      },
      h(
        "div",
        { class: "edit-entry-name" },
        icon(entry.name ? entry.kind : "plus"),
        h("span", { class: "clip" }, titleOf(entry), h("small", {}, takes)),
      ),
      entry.help && h("p", {}, entry.help.replaceAll("`", "")),
      h("div", { class: "edit-facts" }, facts),
      adder,
    );
  }
}
