// Start a match, and browse recordings and reports.

import { emptyState } from "../common/dom.js";

/** @type {import("../common/router.js").Mount} */
export function mount(root) {
  root.append(emptyState("play", "Run", "Start a match, and browse recordings and reports."));
}
