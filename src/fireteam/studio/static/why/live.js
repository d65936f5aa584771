// Steer the match behind a recording, if this studio is playing it.

import { connect } from "../common/api.js";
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

  /** @param {{type: "pause" | "step" | "pace" | "variable" | "stop", [key: string]: unknown}} command */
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

/** @param {Session} session @param {() => void} onchange @param {AbortSignal} signal */
export function steer(session, onchange, signal) {
  const known = lines.get(session.file);
  const line = known?.socket.readyState === WebSocket.OPEN ? known : new Line(session.file);
  lines.set(session.file, line);
  let joined = false;
  const playedAtFirst = session.playing; // a link to one moment must not pause the match
  const hold = () => line.send({ type: "pause", paused: !session.playing });
  line.onchange = () => {
    session.setRunning(isRunning(line.status));
    if (!joined && line.status && isRunning(line.status)) {
      joined = true;
      if (line.status.speed && !line.status.own_clock) session.setSpeed(line.status.speed);
      if (session.playing && !session.following) session.goLive();
      if (session.playing || playedAtFirst) hold();
    }
    onchange();
  };
  session.on("playing", hold, signal);
  session.on("speed", () => line.send({ type: "pace", speed: session.speed }), signal);
  session.on("step", () => (line.status?.phase === "paused" || hold(), line.send({ type: "step" })), signal);
  signal.addEventListener("abort", () => {
    line.onchange = null;
    line.closeIfDone();
  });
  queueMicrotask(() => line.onchange?.());
  return line;
}
