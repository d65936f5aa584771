// The plans that can be opened.

import { get, post } from "../common/api.js";
import { button, emptyState, fill, h } from "../common/dom.js";
import { followFolder } from "../common/folder.js";
import { icon } from "../common/icons.js";
import { go, link, setTitle } from "../common/router.js";
import { Draft } from "./draft.js";
import { askForName } from "./saving.js";

const BLANK = `(
  (version 1)

  (DC life (drives
    ((idle DoNothing))
  ))
)
`;

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mountChooser(root, signal) {
  return followFolder(".lap", () => showPlans(root, signal), signal);
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
async function showPlans(root, signal) {
  /** @type {[{files: string[], shipped: Record<string, string>}, {root: string, name: string}]} */
  const [plans, folder] = await Promise.all([
    get("/api/edit/plans", {}, signal),
    get("/api/folder", {}, signal),
  ]);
  const isUnsaved = await Draft.findUnsaved(folder.root);
  setTitle("Plans");

  /** @param {string} file */
  function own(file) {
    const cut = file.lastIndexOf("/") + 1;
    const unsaved = isUnsaved(file) && h("span", { class: "badge warning" }, "Unsaved");
    return card({ file }, "tree", file.slice(cut), `${folder.name}/${file.slice(0, cut)}`, unsaved);
  }

  async function create() {
    const write = (/** @type {string} */ file) => post("/api/edit/save", { file, text: BLANK });
    const file = await askForName("New plan", "Create", "plan.lap", write);
    if (file) go("edit", { file });
  }

  /** @type {Map<string, HTMLElement[]>} */
  const teams = new Map();
  for (const [name, about] of Object.entries(plans.shipped)) {
    const [team, plan] = name.includes("/") ? name.split("/") : ["posh", name];
    teams.set(team, [...(teams.get(team) ?? []), card({ shipped: name }, "lock", `${plan}.lap`, about)]);
  }
  const none = emptyState(
    "folder",
    "No plans in this folder",
    "Start a new one, or open a shipped plan and save a copy.",
  );
  const heading = h(
    "div",
    { class: "row" },
    h(
      "div",
      { class: "grow" },
      h("h1", {}, "Plans"),
      h("p", { class: "muted" }, "What a bot does, in order of priority."),
    ),
    button("New plan", create, { icon: "plus", class: "primary" }),
  );
  fill(
    root,
    h(
      "div",
      { class: "page" },
      heading,
      section(
        "In this folder",
        plans.files.length ? plans.files.map(own) : [h("div", { class: "card edit-none" }, none)],
      ),
      [...teams].map(([team, cards]) => section(`The ${team} team's, to read and copy`, cards)),
    ),
  );
}

/** @param {string} title @param {HTMLElement[]} cards */
function section(title, cards) {
  return h("section", { class: "stack" }, h("h3", {}, title), h("div", { class: "edit-cards" }, cards));
}

/** @param {Record<string, string>} which @param {string} sign @param {string} title @param {string} about @param {HTMLElement | false} [badge] */
function card(which, sign, title, about, badge) {
  const text = h(
    "div",
    { class: "grow" },
    h("h2", { class: "clip", title }, title),
    h("p", { class: "muted" }, about),
  );
  return h("a", { class: "card", href: link("edit", which) }, icon(sign), text, badge);
}
