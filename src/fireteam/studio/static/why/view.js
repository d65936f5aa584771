// Step through a decision trace that somebody's own game has saved.

import { get, post } from "../common/api.js";
import { latest } from "../common/async.js";
import { button, emptyState, fill, h, iconButton } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { bindKeys } from "../common/keys.js";
import { dialog } from "../common/notices.js";
import { link, remember, setTitle } from "../common/router.js";
import { plural } from "../watch/format.js";
import { Breakpoints } from "./breakpoints.js";
import { PlansView } from "./plans.js";
import { TraceTimeline } from "./timeline.js";
import { VariablesView } from "./variables.js";

const TICK_MS = 200; // while playing
const RECIPE = `with posh.TraceFile("run.jsonl", program) as trace:
    engine = posh.Engine(program, world, trace=trace)
    ...`;

/** @type {import("../common/router.js").Mount} */
export async function mount(root, parameters, signal) {
  const file = parameters.get("file");
  if (!file) return offerTraces(root, signal);
  const trace = await get("/api/why/trace", { file }, signal);
  setTitle(file);
  if (!trace.ticks)
    return root.append(
      emptyState("question", "No ticks", `${file} was saved before its engine's first tick.`),
    );
  const player = new Player(file, trace, signal);
  root.append(...player.parts);
  player.seek(Math.floor(Number(parameters.get("tick"))) || 0);
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
async function offerTraces(root, signal) {
  /** @type {{files: string[]}} */
  const { files } = await get("/api/folder", { suffixes: ".jsonl" }, signal);
  const links = files
    .slice(0, 50)
    .map((file) => h("a", { class: "button", href: link("why", { file }) }, icon("file"), file));
  const text =
    "In a match, select a bot in Watch. For a plan in a game of your own, save a trace and open it here.";
  root.append(
    emptyState("question", "Ask why", text, h("pre", { class: "card why-recipe" }, RECIPE), ...links),
  );
}

class Player {
  tick = 0;
  #timer = 0;
  #position = h("div", { class: "why-position" });

  /**
   * @param {string} file
   * @param {{plans: import("./types.js").Plan[], ticks: number, actions: [number, string][][]}} trace
   * @param {AbortSignal} signal
   */
  constructor(file, { plans, ticks, actions }, signal) {
    this.file = file;
    this.last = ticks - 1;
    this.signal = signal;
    this.timeline = new TraceTimeline(actions, ticks, (tick) => this.pauseAt(tick));
    /** @type {import("./breakpoints.js").Timeline} */
    const searched = {
      stride: ticks + 1,
      now: () => this.tick,
      end: () => ticks - 1,
      pauseAt: (tick) => this.pauseAt(tick),
      search: (nodes, until) => post("/api/why/trace/firings", { file, nodes, until }, signal),
      mark: (firings) => this.timeline.mark(firings.map(({ time }) => time)),
    };
    this.breakpoints = new Breakpoints(searched, signal);
    this.plans = new PlansView(this.breakpoints, signal);
    this.plans.setPlans(plans);
    const variables = new VariablesView();
    variables.show(plans, "As they were when the trace was saved.");
    const [back, on] = [() => this.pauseAt(this.tick - 1), () => this.pauseAt(this.tick + 1)];
    const toggle = () => this.#play(!this.#timer);
    this.playButton = iconButton("play", "Play or pause", toggle);
    this.parts = [
      h(
        "div",
        { class: "toolbar" },
        h("h2", { class: "clip" }, file),
        h(
          "span",
          { class: "faint grow why-about" },
          `${plural(plans.length, "plan")}, ${plural(ticks, "tick")}`,
        ),
        button("Variables", () => dialog("Variables", variables.element), { class: "quiet", icon: "list" }),
      ),
      this.plans.element,
      h(
        "div",
        { class: "why-timeline" },
        iconButton("previous", "Back a tick", back),
        this.playButton,
        iconButton("next", "On a tick", on),
        this.#position,
        this.timeline.element,
      ),
    ];
    const shortcuts = [
      { keys: ["Space"], does: "Play or pause", run: toggle },
      { keys: ["ArrowLeft", ","], does: "Back a tick", run: back },
      { keys: ["ArrowRight", "."], does: "On a tick", run: on },
      { keys: ["Home"], does: "The first tick", run: () => this.pauseAt(0) },
      { keys: ["End"], does: "The last tick", run: () => this.pauseAt(ticks) },
    ];
    bindKeys("Decision trace", shortcuts, signal);
    signal.addEventListener("abort", () => this.#play(false));
  }

  /** @param {number} tick */
  seek(tick) {
    this.timeline.slider.valueAsNumber = this.tick = Math.max(0, Math.min(tick, this.last));
    this.#draw();
  }

  /** @param {number} tick */
  pauseAt(tick) {
    this.#play(false);
    this.seek(tick);
  }

  /** @param {boolean} playing */
  #play(playing) {
    clearInterval(this.#timer);
    if (playing && this.tick === this.last) this.seek(0);
    this.#timer = playing ? setInterval(() => this.#advance(), TICK_MS) : 0;
    fill(this.playButton, icon(playing ? "pause" : "play"));
  }

  #advance() {
    const next = Math.min(this.tick + 1, this.last);
    const stop = this.breakpoints.stopper(this.tick, next);
    if (stop === "wait") return;
    if (stop === null && next < this.last) this.seek(next);
    else this.pauseAt(next);
  }

  #draw = latest(async () => {
    const { file, tick } = this;
    const decisions = await get("/api/why/trace/tick", { file, tick }, this.signal);
    this.plans.show(decisions);
    fill(
      this.#position,
      h("strong", {}, `Tick ${tick}`),
      h("span", { class: "faint" }, `${decisions[0].time} s`),
    );
    remember("why", { file, tick: String(tick) });
  });
}
