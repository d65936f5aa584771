// Steer the match behind a recording, if this studio is playing it.

import { post } from "../common/api.js";
import { attend, isRunning } from "../common/live.js";

/** @param {import("../watch/session.js").Session} session @param {() => void} onchange @param {AbortSignal} signal */
export function steer(session, onchange, signal) {
  let joined = false;
  /** The match's, as last heard. @type {number | undefined} */
  let speed;
  /** What this tab has asked for and not yet heard; a speed that comes before it is out of date. @type {number | undefined} */
  let asked;
  const playedAtFirst = session.playing; // a link to one moment must not pause the match
  const hold = () => connection.send({ type: "pause", paused: !session.playing });
  const controls = {
    resume: () => connection.send({ type: "resume" }),
    stop: () => post("/api/run/end", { file: session.file }),
  };

  function hear() {
    const { status } = connection;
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
    connection.send({ type: "pace", speed: session.speed });
    asked = session.speed === speed ? undefined : session.speed;
  }

  const connection = attend(session.file, () => (hear(), onchange()), signal);
  session.on("playing", hold, signal);
  session.on("speed", pace, signal);
  session.on("step", () => (connection.status?.phase === "paused" || hold(), connection.send({ type: "step" })), signal);
  return connection;
}
