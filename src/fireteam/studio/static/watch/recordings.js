// The Watch view with no recording open.

import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { link, setTitle } from "../common/router.js";
import { Results } from "../run/results.js";
import { RunningMatches } from "../run/running.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function showLibrary(root, signal) {
  setTitle("Recordings");
  const results = new Results(signal, "recordings");
  const running = new RunningMatches(results.load, signal);
  const run = h("a", { class: "button primary", href: link("home") }, icon("play"), "Run a match");
  const title = h("div", { class: "row" }, h("h1", { class: "grow" }, "Recordings"), run);
  root.append(h("div", { class: "page watch-library" }, title, running.element, results.element));
}
