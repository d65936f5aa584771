// Why the selected bot acts as it does. All of it follows the timeline.

import { get, post } from "../common/api.js";
import { latest } from "../common/async.js";
import { emptyState, fill, h, iconButton } from "../common/dom.js";
import { isRunning } from "../common/live.js";
import { toast } from "../common/notices.js";
import { sideColor } from "../watch/colors.js";
import { condition } from "../watch/format.js";
import { BeliefsTab } from "./beliefs.js";
import { Breakpoints, nameOf } from "./breakpoints.js";
import { CallsTab } from "./calls.js";
import { CommanderTab } from "./commander.js";
import { LogView } from "./log.js";
import { OrdersTab } from "./orders.js";
import { PlansView } from "./plans.js";
import { steer } from "./steer.js";
import { VariablesView } from "./variables.js";
import { needsDecisions } from "./format.js";

/** @typedef {import("../watch/session.js").Session} Session @typedef {import("./types.js").Moment} Moment */

const STRIDE = 60; // game seconds searched at a time
const BREAKPOINT_COLOR = "#ff8ad8";

/** @param {HTMLElement} element @param {Session} session @param {AbortSignal} signal */
export function mountPanel(element, session, signal) {
  element.append(new Panel(session, signal).element);
}

class Panel {
  #who = h("div", { class: "why-who grow" });
  #strip = h("div", { class: "why-tabs", role: "tablist" });
  #body = h("div", { class: "why-body" });
  #wanted = "";
  #stripShown = "";
  /** @type {import("./types.js").Plan[]} */
  #plans = [];
  #plansShown = "";

  /** @param {Session} session @param {AbortSignal} signal */
  constructor(session, signal) {
    this.session = session;
    this.signal = signal;
    this.breakpoints = new Breakpoints(timelineOf(session, signal), signal);
    const hint = !session.head.decisions && needsDecisions("Senses' values and refusals");
    this.plans = new PlansView(this.breakpoints, signal, hint);
    this.beliefs = new BeliefsTab(session);
    this.calls = new CallsTab(session, signal);
    this.tabs = this.#makeTabs();
    this.connection = steer(session, () => this.#wanted === "Variables" && this.refresh(), signal);
    const widen = iconButton("fit", "Widen, for all the plans side by side", () => {
      widen.setAttribute("aria-pressed", String(this.element.classList.toggle("widened")));
    });
    const close = iconButton("close", "Close", () => session.select(null));
    this.element = h(
      "div",
      { class: "why-panel" },
      h("header", {}, this.#who, widen, close),
      this.#strip,
      this.#body,
    );
    this.breakpoints.onhit = (place) => {
      this.plans.choose(this.#plans.findIndex(({ name }) => name === place[0]));
      toast(`Paused: ${nameOf(place)} fires for ${session.seat(session.selected)?.name}`);
    };
    session.addStopper(this.breakpoints.stopper, signal);
    session.addOverlay(this.beliefs.overlay, signal);
    session.on(["tick", "select"], this.refresh, signal);
    session.on("grow", this.breakpoints.readOn, signal);
    this.refresh();
  }

  refresh = latest(async () => {
    const { file, selected: player, frame } = this.session;
    if (player === null || !frame) {
      this.#plansShown = "";
      this.breakpoints.watch([]);
      this.calls.follow(null, null);
      return this.#overlay(null);
    }
    const query = { file, player, time: frame.time };
    /** @type {Moment} */
    const moment = await get("/api/why/moment", query, this.signal);
    const key = `${player} ${moment.plans_since}`;
    if (key !== this.#plansShown) {
      this.#plans = moment.plans_since === null ? [] : await get("/api/why/plans", query, this.signal);
      this.#plansShown = key;
      this.plans.setPlans(this.#plans);
    }
    this.#introduce(moment, player);
    const tab = this.#chooseTab(player);
    if (this.#body.firstChild !== tab.element) fill(this.#body, tab.element);
    this.#overlay(tab === this.beliefs ? moment : null);
    await this.calls.follow(moment, player);
    await tab.show(moment, player);
    this.element.dataset.time = String(moment.time);
  });

  /** @returns {Record<string, import("./types.js").Tab>} */
  #makeTabs() {
    const { session, signal } = this;
    const [variables, log] = [new VariablesView(), new LogView(signal)];
    const outsider = emptyState("user", "No mind to read", "A person or the game itself drives this player.");
    return {
      Plans: {
        element: this.plans.element,
        show: ({ decisions, mind }) => this.plans.show(decisions, mind?.paths),
      },
      Commander: new CommanderTab(session),
      Calls: this.calls,
      Orders: new OrdersTab(session),
      Beliefs: this.beliefs,
      Variables: { element: variables.element, show: (_, player) => this.#showVariables(variables, player) },
      Log: {
        element: log.element,
        show: ({ time }, player) => log.show({ file: session.file, player, time }),
      },
      Player: { element: outsider, show() {} },
    };
  }

  /** The one that the user last chose, if this bot has it. @param {number} player */
  #chooseTab(player) {
    const seat = this.session.seat(player);
    const [planned, commanded] = [
      this.#plans.length > 0,
      this.session.head.commanded.includes(seat?.side ?? ""),
    ];
    const offered = [
      planned && "Plans",
      commanded && "Commander",
      this.session.head.decisions && "Calls",
      "Orders",
      ...(this.session.head.decisions ? [] : ["Calls"]),
      "Beliefs",
      planned && "Variables",
      "Log",
    ];
    const names = seat?.driver === "team" ? offered.flatMap((name) => name || []) : ["Player"];
    const chosen = names.includes(this.#wanted) ? this.#wanted : names[0];
    /** @param {string} name */
    const button = (name) => {
      const onclick = () => ((this.#wanted = name), this.refresh());
      return h(
        "button",
        { role: "tab", "aria-selected": String(name === chosen), onclick },
        name === "Orders" ? "Orders and weapons" : name,
      );
    };
    if (this.#stripShown !== (this.#stripShown = `${names} ${chosen}`)) fill(this.#strip, names.map(button));
    return this.tabs[chosen];
  }

  /** @param {Moment} moment @param {number} player */
  #introduce({ mind, truth }, player) {
    const { name = "", side = "" } = this.session.seat(player) ?? {};
    const [body, role] = [
      truth.players.find(({ id }) => id === player),
      mind?.role ?? this.session.role(player),
    ];
    fill(
      this.#who,
      h("h2", { style: { color: sideColor(side) } }, name),
      role && h("span", { class: "why-role clip" }, role),
      body?.has_flag && h("span", { class: "badge warning" }, "has the flag"),
      !body && h("span", { class: "badge error" }, "dead"),
      h(
        "span",
        { class: "faint clip" },
        this.session.head.teams[side],
        body && ` · ${condition(body)}`,
      ),
    );
  }

  /** @param {VariablesView} view @param {number} player */
  #showVariables(view, player) {
    const [side, { status }] = [this.session.seat(player)?.side ?? "", this.connection];
    if (!status || !isRunning(status))
      return view.show(
        this.#plans,
        "As they were at this time. They can be changed while a match is running.",
      );
    view.show(
      this.#plans,
      `A change reaches all of ${side}'s bots at the next tick. The plan's file stays as it is.`,
      {
        values: status.variables[side] ?? [],
        set: (name, value) => this.connection.send({ type: "variable", side, name, value }),
        answers: status.notices.at(-1)?.number ?? 0, // so that a value that was refused is put back
      },
    );
  }

  /** @param {Moment | null} moment */
  #overlay(moment) {
    if (this.beliefs.moment !== (this.beliefs.moment = moment)) this.session.redraw();
  }
}

/** @param {Session} session @param {AbortSignal} signal @returns {import("./breakpoints.js").Timeline} */
function timelineOf(session, signal) {
  return {
    stride: STRIDE,
    now: () => session.frame?.time ?? 0,
    end: () => session.end,
    pauseAt(time) {
      session.pause();
      session.seek(time);
    },
    search: (nodes, until) =>
      post("/api/why/firings", { file: session.file, player: session.selected ?? 0, nodes, until }, signal),
    mark(firings) {
      const marks = firings.map(({ time, place }) => ({
        time,
        color: BREAKPOINT_COLOR,
        label: `${nameOf(place)} fires`,
      }));
      session.setMarks("breakpoints", marks);
    },
  };
}
