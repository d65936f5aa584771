// Watch a match, live or from a recording.

import { Refusal } from "../common/api.js";
import { sleep } from "../common/async.js";
import { button, emptyState, fill, h } from "../common/dom.js";
import { messageOf, toast } from "../common/notices.js";
import { remember, setTitle } from "../common/router.js";
import { mountPanel } from "../why/panel.js";
import { readClock } from "./format.js";
import { DrawableLevel } from "./level/drawable.js";
import { logs } from "./logs.js";
import { showLibrary } from "./recordings.js";
import { Options } from "./options.js";
import { resizablePane } from "./pane.js";
import { scoreboard } from "./scoreboard.js";
import { Session } from "./session.js";
import { bindShortcuts } from "./shortcuts.js";
import { Viewer } from "./viewer.js";
import { Recording } from "./recording.js";
import { toolbar } from "./toolbar.js";
import { transport } from "./playback.js";

const WAIT = { milliseconds: 300, tries: 1000 }; // for a starting match; a machine's first one compiles for a minute
const NARROW = matchMedia("(width < 900px)"); // as in view.css
const ADDRESS_MILLISECONDS = 400; // between changes of the address, which browsers ration

/** The viewer in view, for tests and benchmarks. @type {Viewer | undefined} */
export let shown;

/** @type {import("../common/router.js").Mount} */
export async function mount(root, parameters, signal) {
  const file = parameters.get("file");
  if (!file) return showLibrary(root, signal);
  setTitle(file);
  const recording = await (parameters.has("live") ? openWhenWritten(root, file, signal) : Recording.open(file, signal));
  const session = new Session(recording);
  const look = new Options(new DrawableLevel(recording.level, recording.head.rules));
  look.set({ view: parameters.get("view") === "3d" ? "3d" : "map", chasing: parameters.has("chase") });
  if (parameters.has("eyes")) look.toggleEyes();
  const viewer = (shown = new Viewer(session, look, signal));
  const panel = h("div", { class: "watch-panel" });
  const pane = resizablePane(panel);
  const side = h("aside", { class: "watch-aside" }, scoreboard(session, signal), logs(session, signal));
  const main = h(
    "div",
    { class: "watch-main" },
    h("div", { class: "watch-match" }, viewer.element, side),
    pane,
  );
  fill(root, toolbar(session, look, signal), main, transport(session, signal));

  const canAsk = recording.excerpt?.plans !== false;
  const arrange = () => {
    pane.hidden = !canAsk || session.selected === null || !look.asking;
    main.classList.toggle("asking", !pane.hidden);
    main.classList.toggle("stacked", !pane.hidden || NARROW.matches);
  };
  NARROW.addEventListener("change", arrange, { signal });
  look.watch(arrange);
  session.on("select", arrange, signal);
  recording.onfailure = (error) => {
    session.pause();
    session.setMatch(null);
    const again = button("Open again", () => location.reload());
    main.before(
      h(
        "div",
        { class: "notice error watch-failure", role: "alert" },
        h("span", { class: "grow" }, messageOf(error)),
        again,
      ),
    );
  };
  bindShortcuts(viewer, signal);
  restore(session, parameters);
  if (canAsk) mountPanel(panel, session, signal);
  keepAddress(session, look, signal);
}

/** @param {HTMLElement} root @param {string} file @param {AbortSignal} signal */
async function openWhenWritten(root, file, signal) {
  for (let tries = 1; ; tries++) {
    try {
      return await Recording.open(file, signal);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404) || tries === WAIT.tries) throw error;
    }
    if (tries === 1)
      fill(
        root,
        emptyState("clock", "The match is starting", "The first on a machine takes about half a minute."),
      );
    await sleep(WAIT.milliseconds);
  }
}

/** @param {Session} session @param {URLSearchParams} parameters */
function restore(session, parameters) {
  session.select(session.head.roster.find((seat) => seat.name === parameters.get("bot"))?.id ?? null);
  const asked = parameters.get("t");
  const time = readClock(asked ?? "");
  session.seek(time || 0);
  if (time >= session.end + 1) toast(`The recording ends before ${asked}`, "warning");
  if (time >= 0) return;
  if (asked) toast(`${asked.slice(0, 40)} is not a time. Write t=158 or t=2:38`, "warning");
  if (session.live) session.goLive();
  else session.play();
}

/** So that a reload or a copied link comes back to the same moment. @param {Session} session @param {Options} look @param {AbortSignal} signal */
function keepAddress(session, look, signal) {
  let timer = 0;
  let written = location.hash;
  const write = () => {
    timer = 0;
    if (signal.aborted || location.hash !== written) return; // the user is leaving
    const bot = session.seat(session.selected)?.name;
    remember("watch", {
      file: session.file,
      ...(!(session.following && session.playing) && {
        t: String(Math.ceil(session.time * 1000 - 1e-6) / 1000),
      }),
      ...(bot && { bot }),
      ...(look.view === "3d" && { view: "3d" }),
      ...(look.chasing && { chase: "1" }),
      ...(look.eyes && { eyes: "1" }),
    });
    written = location.hash;
  };
  const soon = () => (timer ||= setTimeout(write, ADDRESS_MILLISECONDS));
  session.on(["time", "select", "playing"], soon, signal);
  look.watch(soon);
}
