// The keys of the Watch view.

import { bindKeys } from "../common/keys.js";
import { LAYERS } from "./options.js";
import { SPEEDS } from "./session.js";
import { View3D } from "./3d/view3d.js";
import { ZOOM_STEP } from "./viewer.js";
import { LEAD_SECONDS } from "./timeline.js";
import { toggleAsking } from "./toolbar.js";
import { togglePlaying } from "./playback.js";
import { isCapture } from "./format.js";

/** @param {import("./viewer.js").Viewer} viewer @param {AbortSignal} signal */
export function bindShortcuts(viewer, signal) {
  const { session, look } = viewer;

  /** Two keys that go opposite ways. @param {string[]} keys @param {string} does @param {(way: 1 | -1) => unknown} run */
  const pair = (keys, does, run) => ({
    keys,
    does,
    run: (/** @type {KeyboardEvent} */ { key }) =>
      run(keys[0].toLowerCase().endsWith(key.toLowerCase()) ? -1 : 1),
  });

  /** To just before a capture, or a kill where there are none. @param {1 | -1} way */
  function jump(way) {
    const { highlights } = session.recording;
    const events = highlights.some(isCapture) ? highlights.filter(isCapture) : highlights;
    const times = events.map((event) => Math.max(event.time - LEAD_SECONDS, 0));
    const time =
      way > 0 ? times.find((each) => each > session.time) : times.findLast((each) => each < session.time - 1);
    if (time !== undefined) session.seek(time);
  }

  /** @param {1 | -1} way */
  function selectNext(way) {
    const sides = Object.keys(session.head.teams);
    const seats = session.head.roster.toSorted((a, b) => sides.indexOf(a.side) - sides.indexOf(b.side));
    const index = seats.findIndex((seat) => seat.id === session.selected);
    session.select(seats.at((index < 0 && way < 0 ? -1 : index + way) % seats.length)?.id ?? null);
  }

  bindKeys(
    "Looking",
    [
      { keys: ["v"], does: "Map or 3D", run: () => look.set({ view: look.view === "map" ? "3d" : "map" }) },
      { keys: ["c"], does: "Chase a bot", run: () => look.set({ chasing: !look.chasing }) },
      { keys: ["f"], does: "Look through its eyes", run: () => look.toggleEyes() },
      pair(["k", "j"], "Select the bot before, or the next", selectNext),
      { keys: ["Escape"], does: "Select nobody", run: () => session.select(null) },
      { keys: ["y"], does: "Show or hide why it acts", run: () => toggleAsking(session, look) },
      pair(["-", "+", "="], "Zoom", (way) => viewer.picture.zoom(ZOOM_STEP ** way)),
      { keys: ["0"], does: "Show the whole level", run: () => viewer.fit() },
      { keys: ["r"], does: "Turn a quarter", run: () => viewer.turn() },
      pair(["PageDown", "PageUp"], "Floor", (way) => look.climb(way)),
      {
        keys: LAYERS.map((_, n) => String(n + 1)),
        does: "Layers",
        run: ({ key }) => look.toggle(LAYERS[Number(key) - 1][0]),
      },
      {
        keys: [..."wasdqe"],
        does: "Fly, in 3D",
        run: ({ key }) => viewer.picture instanceof View3D && viewer.picture.fly(key.toLowerCase()),
      },
    ],
    signal,
  );
  bindKeys(
    "Playing",
    [
      { keys: ["Space"], does: "Play or pause", run: () => togglePlaying(session) },
      pair([",", "."], "One tick", (way) => session.step(way)),
      pair(["ArrowLeft", "ArrowRight"], "5 seconds", (way) => session.seek(session.time + 5 * way)),
      pair(["Shift+ArrowLeft", "Shift+ArrowRight"], "A minute", (way) =>
        session.seek(session.time + 60 * way),
      ),
      pair(["p", "n"], "The capture before, or the next", jump),
      pair(["[", "]"], "Slower or faster", (way) =>
        session.setSpeed(
          (way > 0
            ? SPEEDS.find((each) => each > session.speed)
            : SPEEDS.findLast((each) => each < session.speed)) ?? session.speed,
        ),
      ),
      { keys: ["Home"], does: "The start", run: () => session.seek(0) },
      {
        keys: ["End"],
        does: "The end, or back to live",
        run: () => (session.live ? session.goLive() : session.seek(session.end)),
      },
    ],
    signal,
  );
}
