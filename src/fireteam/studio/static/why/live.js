// Steer the match behind a recording, if this studio is playing it.

import { connect, post } from "../common/api.js";
import { toast } from "../common/notices.js";

/** @typedef {import("./types.js").Status} Status @typedef {import("../watch/session.js").Session} Session */

/**
 * A line outlasts the view, so that a match stays paused while its plan is edited, and the editor hears
 * whether a save was taken up. It ends with the tab, and the server then lets the match go on.
 * @type {Map<string, Line>}
 */
const lines = new Map();

/** @param {Status | null} status */
export const isRunning = (status) => !!status && ["starting", "playing", "paused"].includes(status.phase);

class Line {
  /** @type {Status | null} */
  status = null;
  /** @type {(() => void) | null} while a view shows it */
  onchange = null;
  #closing = new AbortController();

  /** @param {string} file */
  constructor(file) {
    this.socket = connect("/api/run/attend", { file }, this.#closing.signal);
    this.socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.socket.onclose = () => {
      if (lines.get(file) === this) lines.delete(file);
      this.status = null;
      this.onchange?.();
    };
  }

  /** @param {{type: "pause" | "resume" | "step" | "pace" | "variable" | "stop", [key: string]: unknown}} command */
  send(command) {
    if (isRunning(this.status)) this.socket.send(JSON.stringify(command));
  }

  closeIfDone() {
    if (!this.onchange && !isRunning(this.status)) this.#closing.abort();
  }

  /** @param {Status} status */
  #hear(status) {
    const before = this.status;
    this.status = status;
    const told = (before ?? status).notices.at(-1)?.number ?? 0;
    for (const { good, text, number } of status.notices)
      if (number > told) toast(text, good ? "good" : "error");
    if (status.phase === "failed" && isRunning(before)) toast(status.trouble, "error");
    this.onchange?.();
    this.closeIfDone();
  }
}

/** Tell `onchange` of the match until the signal aborts. @param {string} file @param {() => void} onchange @param {AbortSignal} signal */
export function attend(file, onchange, signal) {
  const known = lines.get(file);
  const line = known && known.socket.readyState <= WebSocket.OPEN ? known : new Line(file);
  lines.set(file, line);
  line.onchange = onchange;
  signal.addEventListener("abort", () => {
    line.onchange = null;
    line.closeIfDone();
  });
  queueMicrotask(() => line.onchange?.());
  return line;
}

/** @param {Session} session @param {() => void} onchange @param {AbortSignal} signal */
export function steer(session, onchange, signal) {
  let joined = false;
  /** The match's, as last heard. @type {number | undefined} */
  let speed;
  /** What this tab has asked for and not yet heard; a speed that comes before it is out of date. @type {number | undefined} */
  let asked;
  const playedAtFirst = session.playing; // a link to one moment must not pause the match
  const hold = () => line.send({ type: "pause", paused: !session.playing });
  const controls = {
    resume: () => line.send({ type: "resume" }),
    stop: () => post("/api/run/end", { file: session.file }),
  };

  function hear() {
    const { status } = line;
    if (!status || !isRunning(status)) return session.setMatch(null);
    const paused = status.phase === "paused";
    session.setMatch({ ...controls, paused, pausedElsewhere: paused && !!status.held_elsewhere });
    if (speed !== (speed = status.speed) && !asked && speed && !status.own_clock) session.setSpeed(speed);
    if (speed === asked) asked = undefined;
    if (joined) return;
    joined = true;
    if (session.playing && !session.following) session.goLive();
    if (session.playing || playedAtFirst) hold();
  }

  function pace() {
    if (!joined || session.speed === (asked ?? speed)) return;
    line.send({ type: "pace", speed: session.speed });
    asked = session.speed === speed ? undefined : session.speed;
  }

  const line = attend(session.file, () => (hear(), onchange()), signal);
  session.on("playing", hold, signal);
  session.on("speed", pace, signal);
  session.on("step", () => (line.status?.phase === "paused" || hold(), line.send({ type: "step" })), signal);
  return line;
}
