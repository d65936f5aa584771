// The Watch view with no recording open.

import { get } from "../common/api.js";
import { emptyState, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { link } from "../common/router.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function showLibrary(root, signal) {
  /** @type {{files: string[]}} */
  const { files } = await get("/api/folder", { suffixes: ".ftrec" }, signal);
  const run = h("a", { class: "button primary", href: link("home") }, icon("play"), "Run a match");
  if (!files.length) {
    const text = "Run a match here, or record one with: fireteam match --record first.ftrec";
    return root.append(emptyState("eye", "This folder has no recordings", text, run));
  }
  const cards = files.map((file) =>
    h(
      "a",
      { class: "card row", href: link("watch", { file }), title: file },
      icon("eye"),
      h("span", { class: "clip" }, file),
    ),
  );
  const title = h("div", { class: "row" }, h("h1", { class: "grow" }, "Recordings"), run);
  root.append(h("div", { class: "page" }, title, h("div", { class: "watch-library" }, cards)));
}
