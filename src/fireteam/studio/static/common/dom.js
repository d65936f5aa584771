// Build elements. A string always becomes text, never markup.

import { icon } from "./icons.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */

/**
 * `onclick` and its like add listeners, `style` takes an object of CSS properties, and the rest are attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} [attributes] @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "style")
      Object.entries(value).forEach(([key, to]) => element.style.setProperty(key, to));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replace an element's children.
 * @template {Element} Parent
 * @param {Parent} element @param {...Child} children
 */
export function fill(element, ...children) {
  const shown = children.flat(2).filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** Set an element's text, if it differs. @param {HTMLElement} element @param {string | number} text */
export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @param {Element} element @param {() => void} listener @param {AbortSignal} signal */
export function onResize(element, listener, signal) {
  const observer = new ResizeObserver(listener);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {string} label @param {() => unknown} onclick @param {{icon?: string, class?: string, title?: string}} [look] */
export function button(label, onclick, look = {}) {
  const attributes = { type: "button", class: `button ${look.class ?? ""}`, title: look.title, onclick };
  return h("button", attributes, look.icon && icon(look.icon), label);
}

/** @param {string} name of the icon @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  return h(
    "button",
    { type: "button", class: "icon-button", title: label, "aria-label": label, onclick },
    icon(name),
  );
}

/** @param {string} title @param {...Child} children */
export const section = (title, ...children) => h("section", {}, h("h3", {}, title), ...children);

/** A control under its label. @param {string} label @param {Child} control @param {string} [hint] */
export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", {}, label), control, hint && h("small", {}, hint));
}

/**
 * @param {(string | [string, string])[]} options values, or values with their labels
 * @param {string} value @param {Record<string, unknown>} [attributes]
 */
export function select(options, value, attributes = {}) {
  const pairs = options.map((each) => (typeof each === "string" ? [each, each] : each));
  const items = pairs.map(([key, label]) => h("option", { value: key, selected: key === value }, label));
  return h("select", attributes, items);
}

/** A select with its options under headings.
 * @param {Record<string, string[]>} groups @param {string} chosen @param {Record<string, unknown>} attributes */
export function grouped(groups, chosen, attributes) {
  const options = Object.entries(groups).map(([label, names]) => {
    const items = names.map((name) => h("option", { value: name, selected: name === chosen }, name || label));
    return items.length > 0 && h("optgroup", { label }, items);
  });
  return h("select", attributes, options);
}

/**
 * Buttons of which one is pressed.
 * @param {[string, string][]} options values with their labels @param {string} value @param {(value: string) => void} choose
 */
export function segmented(options, value, choose) {
  const buttons = options.map(([key, label]) => {
    const onclick = () => {
      buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(options[index][0] === key)));
      choose(key);
    };
    return h("button", { type: "button", "aria-pressed": String(key === value), onclick }, label);
  });
  return h("div", { class: "segmented", role: "group" }, buttons);
}

/** What stands where there is nothing to show. @param {string} name of the icon @param {string} title @param {string} text @param {...Child} actions */
export function emptyState(name, title, text, ...actions) {
  return h("div", { class: "empty" }, icon(name), h("h2", {}, title), h("p", {}, text), ...actions);
}
