// Play, pause, step and speed, with the timeline between them.

import { button, fill, h, iconButton, select, write } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { dialog } from "../common/notices.js";
import { SPEEDS } from "./session.js";
import { timeline } from "./timeline.js";
import { clock } from "./format.js";

/** @param {import("./session.js").Session} session */
export const togglePlaying = (session) => (session.playing ? session.pause() : session.play());

/** @param {import("./session.js").Session} session @param {AbortSignal} signal */
export function transport(session, signal) {
  const play = h("button", { type: "button", class: "watch-play", onclick: () => togglePlaying(session) });
  const [now, end] = [h("b", { class: "watch-clock" }), h("span", { class: "faint" })];
  const speed = select(
    SPEEDS.map((each) => [String(each), `${each}×`]),
    String(session.speed),
    { "aria-label": "Speed", title: "Speed ([ and ])" },
  );
  speed.addEventListener("change", () => {
    session.setSpeed(Number(speed.value));
    speed.blur(); // or it would take the keys
  });
  const live = button("Live", () => (session.match?.resume(), session.goLive()), {
    class: "watch-live",
    title: "Go to the newest ticks, and let the match go on",
  });
  const stop = button("Stop", () =>
    dialog("Stop the match?", h("p", {}, "It ends with no result. What has been recorded is kept."), [
      { label: "Stop", class: "danger", run: () => session.match?.stop() },
    ]),
  );
  stop.ariaLabel = "Stop the match";
  const paused = h("span", { class: "badge warning watch-paused", role: "status" });
  const cut = h(
    "span",
    { class: "badge warning", title: "The file holds only the start of its match" },
    "Unfinished",
  );

  function showPlaying() {
    play.ariaLabel = play.title = session.playing ? "Pause" : "Play";
    fill(play, icon(session.playing ? "pause" : "play"));
  }

  function showSpeed() {
    const value = String(session.speed); // a match may have been started at one that is not on offer
    if (![...speed.options].some((option) => option.value === value))
      speed.add(new Option(`${value}×`, value));
    speed.value = value;
  }

  function showTime() {
    now.textContent = clock(session.time, session.playing ? 0 : 2);
    end.textContent = `of ${clock(session.end)}`;
    live.hidden = !session.live;
    const { match } = session;
    const following = session.following && session.playing && !match?.paused;
    live.classList.toggle("following", following);
    write(live, match?.paused ? "Resume" : following ? "Live" : "Back to live");
    write(paused, match?.pausedElsewhere ? "Paused in another tab" : "Match paused");
    paused.hidden = !match?.paused;
    stop.hidden = !match;
    cut.hidden = session.live || !!session.recording.excerpt?.cut || !!session.ending?.result;
  }

  session.on("playing", showPlaying, signal);
  session.on(["time", "grow", "playing"], showTime, signal);
  session.on("speed", showSpeed, signal);
  showPlaying();
  showTime();
  return h(
    "footer",
    { class: "watch-transport" },
    iconButton("previous", "One tick back (,)", () => session.step(-1)),
    play,
    iconButton("next", "One tick on (.)", () => session.step(1)),
    h("div", { class: "watch-time" }, now, end),
    timeline(session, signal),
    cut,
    paused,
    live,
    stop,
    speed,
  );
}
