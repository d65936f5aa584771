// Addresses look like #/edit?file=plan.lap. Each view is a module with a `mount` function.

import { emptyState, h } from "./dom.js";
import { messageOf } from "./notices.js";

/**
 * Draws a view into `root`. The signal aborts when the user leaves.
 * @typedef {(root: HTMLElement, parameters: URLSearchParams, signal: AbortSignal) => void | Promise<void>} Mount
 * @typedef {{tab: HTMLAnchorElement, load: () => Promise<{mount: Mount}>}} View
 */

/** @param {string} view @param {Record<string, string>} [parameters] */
export function link(view, parameters = {}) {
  const query = new URLSearchParams(parameters).toString();
  return `#/${view}${query && "?"}${query}`;
}

/** @param {string} view @param {Record<string, string>} [parameters] */
export function go(view, parameters) {
  location.hash = link(view, parameters);
}

/**
 * Change the address without mounting again, so that a reload comes back to the same spot.
 * @param {string} view @param {Record<string, string>} parameters
 */
export function remember(view, parameters) {
  history.replaceState(null, "", link(view, parameters));
}

/** @param {string} text */
export function setTitle(text) {
  document.title = text ? `${text} · Fireteam studio` : "Fireteam studio";
}

/** @param {HTMLElement} stage @param {Record<string, View>} views the first is the default */
export function startRouter(stage, views) {
  let leaving = new AbortController();
  /** @type {View | undefined} */
  let current;

  async function show() {
    leaving.abort();
    const { signal } = (leaving = new AbortController());
    const [, asked = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
    const name = Object.hasOwn(views, asked) ? asked : Object.keys(views)[0];
    const root = h("div", { class: `view view-${name}` });
    current?.tab.removeAttribute("aria-current");
    current = views[name];
    current.tab.setAttribute("aria-current", "page");
    stage.replaceChildren(root);
    document.querySelectorAll("dialog").forEach((each) => each.close());
    setTitle("");
    try {
      const { mount } = await current.load();
      if (!signal.aborted) await mount(root, new URLSearchParams(query), signal);
    } catch (error) {
      if (signal.aborted) return;
      leaving.abort();
      const back = h("a", { class: "button", href: link(name) }, "Back");
      root.className = "view";
      root.replaceChildren(emptyState("warning", "This cannot be opened", messageOf(error), query && back));
    }
  }

  addEventListener("hashchange", (event) => {
    // A tab leads back to where the user left it; a second click leads to its start.
    if (current) current.tab.href = new URL(event.oldURL).hash || current.tab.href;
    show();
    if (current)
      current.tab.href = link(Object.keys(views).find((name) => views[name].tab === current?.tab) ?? "");
  });
  show();
}
