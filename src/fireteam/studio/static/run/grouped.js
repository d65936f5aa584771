// A list to choose from, under headings.

import { h } from "../common/dom.js";

/** @param {Record<string, string[]>} groups @param {string} chosen @param {Record<string, unknown>} attributes */
export function grouped(groups, chosen, attributes) {
  const options = Object.entries(groups).map(([label, names]) => {
    const items = names.map((name) => h("option", { value: name, selected: name === chosen }, name || label));
    return items.length > 0 && h("optgroup", { label }, items);
  });
  return h("select", attributes, options);
}
