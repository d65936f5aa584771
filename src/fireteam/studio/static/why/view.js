// Step through a saved decision trace.

import { emptyState } from "../common/dom.js";

/** @type {import("../common/router.js").Mount} */
export function mount(root) {
  root.append(emptyState("question", "Ask why", "Step through a saved decision trace."));
}
