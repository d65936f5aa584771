// The connections to the matches that this studio is playing.

import { connect } from "./api.js";
import { toast } from "./notices.js";

/**
 * @typedef {boolean | number | string | null} Value
 * @typedef {{file: string, phase: "starting" | "playing" | "paused" | "finished" | "stopped" | "failed",
 *   waiting_for: string, waited: number, compiled: number, speed: number, own_clock: boolean,
 *   teams: Record<string, string>, map: string, time: number, seconds: number, scores: Record<string, number>,
 *   variables: Record<string, Record<string, Value>[]>, notices: {good: boolean, text: string, number: number}[],
 *   plans: Record<string, Record<string, string>>, held_elsewhere?: boolean, trouble: string,
 *   traceback: string, person: string | null}} Status as studio/run/routes.py sends it
 */

/**
 * A connection outlasts the view, so that a match stays paused while its plan is edited, and the editor hears
 * whether a save was taken up. It ends with the tab, and the server then lets the match go on.
 * @type {Map<string, Connection>}
 */
const connections = new Map();

/** @param {{phase: string} | null} status */
export const isRunning = (status) => !!status && ["starting", "playing", "paused"].includes(status.phase);

class Connection {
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
      if (connections.get(file) === this) connections.delete(file);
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
  const known = connections.get(file);
  const connection = known && known.socket.readyState <= WebSocket.OPEN ? known : new Connection(file);
  connections.set(file, connection);
  connection.onchange = onchange;
  signal.addEventListener("abort", () => {
    connection.onchange = null;
    connection.closeIfDone();
  });
  queueMicrotask(() => connection.onchange?.());
  return connection;
}
