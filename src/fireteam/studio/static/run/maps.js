// Choose a map: from pictures of the shipped ones, or from a list of all.

import { grouped, h } from "../common/dom.js";
import { mapFilesFor, mapsFor } from "./choices.js";
import { drawPreview } from "./preview.js";

/**
 * @param {import("./choices.js").Choices} choices @param {import("./choices.js").Draft} draft
 * @param {(map: string) => void} choose @param {AbortSignal} signal
 */
export function mapPicker(choices, draft, choose, signal) {
  const maps = mapsFor(choices, draft);
  const [shipped, games] = [true, false].map((ours) =>
    maps.filter(({ source }) => (source === "fireteam") === ours),
  );
  const tiles = (shipped.length ? shipped : games).map(({ name, about }) => {
    const look = {
      type: "button",
      class: "home-map",
      "aria-pressed": String(name === draft.map),
      title: about,
    };
    const label = h("strong", { class: "clip" }, name);
    const parts = shipped.length
      ? [h("div", {}, drawPreview(name, choices.modes[draft.mode].objectives, signal)), label]
      : [label, h("small", { class: "clip faint" }, about)];
    return h("button", { ...look, onclick: () => choose(name) }, parts);
  });
  const groups = {
    "The mode's own": choices.modes[draft.mode].is_file ? [""] : [],
    Shipped: shipped.map(({ name }) => name),
    "In this folder": mapFilesFor(choices, draft),
    OpenArena: games.map(({ name }) => name),
  };
  const all = grouped(groups, draft.map, { "aria-label": "Map" });
  all.onchange = () => choose(all.value);
  const none = choices.modes[draft.mode].is_file ? "The mode's own" : "No map here suits this mode";
  const about = maps.find(({ name }) => name === draft.map)?.about ?? (draft.map ? "" : none);
  return h(
    "section",
    { class: "home-maps" },
    h("div", { class: "row" }, h("h3", {}, "Map"), h("span", { class: "muted clip grow" }, about), all),
    h("div", { class: shipped.length ? "home-tiles" : "home-names" }, tiles),
  );
}
