// A team's HTN commander: each bot's task, the decomposition that gave it, and the facts that it planned on.

import { fill, h, section } from "../common/dom.js";
import { sideColor } from "../watch/colors.js";
import { clock, plural } from "../watch/format.js";

/** @typedef {import("./types.js").Replan} Replan */

const TERM = /^\((\S+) ?(.*)\)$/s; // its head, and the rest

export class CommanderTab {
  #tasks = h("tbody");
  #plan = h("div", { class: "why-replan" });
  element = h(
    "div",
    { class: "why-sheet" },
    section("Tasks", h("table", { class: "table why-tasks" }, this.#tasks)),
    this.#plan,
  );
  #shown = "";
  #shownTasks = "";

  /** @param {import("../watch/session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {import("./types.js").Moment} moment @param {number} player */
  show({ replan, tasks }, player) {
    const state = JSON.stringify([player, tasks]);
    if (state !== this.#shownTasks) this.#listTasks(tasks, player);
    this.#shownTasks = state;
    if (this.#shown !== (this.#shown = `${player} ${replan?.time}`))
      fill(
        this.#plan,
        replan
          ? [tree(replan), facts(replan)]
          : h("p", { class: "faint" }, "The commander has not planned yet."),
      );
    for (const step of this.#plan.querySelectorAll(".why-task"))
      step.classList.toggle("lit", step.getAttribute("data-task") === tasks[player]?.[0]);
  }

  /** @param {Record<string, string[]>} tasks @param {number} player */
  #listTasks(tasks, player) {
    const side = this.session.seat(player)?.side;
    const rows = this.session.head.roster
      .filter((seat) => seat.side === side)
      .map(({ id, name }) => {
        const [now, ...later] = tasks[id] ?? [];
        return h(
          "tr",
          { "aria-selected": String(id === player), "data-name": name },
          h(
            "td",
            {},
            h("button", { style: { color: sideColor(side) }, onclick: () => this.session.select(id) }, name),
          ),
          h(
            "td",
            { class: "clip", title: tasks[id]?.join("\n") },
            now
              ? term(now)
              : h("span", { class: "faint" }, tasks[id] ? "no task: it thinks for itself" : "dead"),
            later.length > 0 && h("span", { class: "faint" }, ` then ${later.join(" ")}`),
          ),
        );
      });
    fill(this.#tasks, rows);
  }
}

/** A task or a fact, with its head picked out. @param {string} text */
function term(text) {
  const [, head = text, rest = ""] = TERM.exec(text) ?? [];
  return h(
    "span",
    { class: `why-term ${head.startsWith("!") ? "why-operator" : "why-method"}` },
    head,
    " ",
    h("span", { class: "plan-value" }, rest),
  );
}

/** @param {Replan} replan */
function tree({ time, reason, task, trouble, tree }) {
  const rows = tree.map((node) =>
    h(
      "div",
      { class: "why-task", "data-task": node.task, style: { "--depth": String(Math.min(node.depth, 14)) } },
      term(node.task),
      node.branch && h("span", { class: "faint" }, `by ${node.branch}`),
      node.step !== null && h("span", { class: "faint" }, `step ${node.step + 1}`),
    ),
  );
  return section(
    "Decomposition",
    h("p", { class: "muted" }, `Planned at ${clock(time, 1)}. Reason: ${reason}`),
    trouble && h("p", { class: "notice warning" }, `No plan for ${task}: ${trouble}`),
    h("div", {}, rows),
  );
}

/** By predicate. @param {Replan} replan */
function facts({ facts }) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const fact of facts) {
    const [, head = fact, rest = ""] = TERM.exec(fact) ?? [];
    groups.set(head, [...(groups.get(head) ?? []), rest || "holds"]);
  }
  const lines = [...groups].map(([head, all]) => [
    h("dt", {}, head),
    h(
      "dd",
      {},
      all.map((rest) => h("span", { class: "why-term plan-value" }, rest)),
    ),
  ]);
  return section(plural(facts.length, "fact"), h("dl", { class: "why-facts" }, lines));
}
