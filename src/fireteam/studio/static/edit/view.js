// Edit a plan as a tree and as text.

import { emptyState } from "../common/dom.js";

/** @type {import("../common/router.js").Mount} */
export function mount(root) {
  root.append(emptyState("tree", "Edit", "Edit a plan as a tree and as text."));
}
