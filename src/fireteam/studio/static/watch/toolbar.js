// What is being watched, the score, and the ways of looking at it.

import { button, h, segmented } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { link } from "../common/router.js";
import { shareButton } from "../share/control.js";
import { LAYERS } from "./options.js";
import { scoreLine } from "./score.js";

/** @import { Options } from "./options.js" */

const ONLY_ON_THE_MAP = ["regions", "heat", "cones"];

/** @param {import("./session.js").Session} session @param {Options} look @param {AbortSignal} signal */
export function toolbar(session, look, signal) {
  const [{ map }, { mode, world }] = [session.head, session.recording.caption];
  const { excerpt } = session.recording;
  const about = [mode, world, session.file];
  const title = h(
    "div",
    { class: "watch-title" },
    h(
      "a",
      { class: "icon-button", hidden: !!excerpt, href: link("watch"), title: "All recordings", "aria-label": "All recordings" },
      icon("left"),
    ),
    h("h2", { class: "clip" }, map),
    h("span", { class: "faint clip" }, about.filter(Boolean).join(" · ")),
  );
  const views = segmented(
    [
      ["map", "Map"],
      ["3d", "3D"],
    ],
    look.view,
    (view) => look.set({ view: view === "3d" ? view : "map" }),
  );
  const chase = button("Chase", () => look.set({ chasing: !look.chasing }), {
    icon: "camera",
    class: "quiet",
    title: "Go with the selected bot, or with a carrier (C)",
  });
  const ask = button("Why", () => toggleAsking(session, look), {
    icon: "question",
    class: "quiet",
    title: "Show why the selected bot acts (Y)",
  });
  const update = () => {
    [...views.children].forEach((each, n) => (each.ariaPressed = String(look.view === ["map", "3d"][n])));
    chase.ariaPressed = String(look.chasing);
    ask.ariaPressed = String(look.asking && session.selected !== null);
  };
  look.watch(update);
  session.on("select", update, signal);
  ask.hidden = excerpt?.plans === false;
  const share = !excerpt && shareButton(session);
  const ways = h("div", { class: "watch-ways" }, ask, chase, layerMenu(look, signal), share, views);
  return h("header", { class: "watch-bar" }, title, scoreLine(session, signal), ways);
}

/** With nobody selected, it asks of a carrier or of the first bot. @param {import("./session.js").Session} session @param {Options} look */
export function toggleAsking(session, look) {
  look.set({ asking: session.selected === null || !look.asking });
  const carrier = session.frame?.players.find((body) => body.has_flag);
  session.select(session.selected ?? carrier?.id ?? session.head.roster[0]?.id ?? null);
}

/** @param {Options} look @param {AbortSignal} signal */
function layerMenu(look, signal) {
  const lines = LAYERS.map(([layer, label], n) => {
    const box = h("input", { type: "checkbox", onchange: () => look.toggle(layer) });
    look.watch(() => {
      box.checked = look.layers.has(layer);
      const lacking = layer === "regions" && !Object.keys(look.site.level.regions).length;
      box.disabled = lacking || (look.view === "3d" && ONLY_ON_THE_MAP.includes(layer));
    });
    return h(
      "label",
      {},
      box,
      h("span", { class: "grow" }, label),
      h("kbd", { "aria-hidden": "true" }, n + 1),
    );
  });
  const menu = h(
    "details",
    { class: "watch-layers" },
    h("summary", { class: "button quiet", title: "Layers" }, icon("layers"), "Layers"),
    h("div", {}, lines),
  );
  addEventListener("pointerdown", (event) => event.composedPath().includes(menu) || (menu.open = false), {
    signal,
  });
  return menu;
}
