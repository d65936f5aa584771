// Watch a match, live or from a recording.

import { emptyState } from "../common/dom.js";

/** @type {import("../common/router.js").Mount} */
export function mount(root) {
  root.append(emptyState("eye", "Watch", "Watch a match, live or from a recording."));
}
