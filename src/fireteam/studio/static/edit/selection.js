// What is selected in the tree: rows, and conditions within rows.

/** @typedef {import("../plan/tree.js").PlanNode} PlanNode @typedef {import("../plan/rows.js").Test} Test */
/** @typedef {{node: PlanNode, test?: Test}} Item */

/** @param {Item} item */
export const addressOf = ({ node, test }) => (test ?? node.row).address;

/** The address so many places further along its list. @param {string} address @param {number} steps */
export const along = (address, steps) => address.replace(/\d+$/, (index) => String(Number(index) + steps));

/** @param {PlanNode} node */
const testsOf = ({ row }) => [...row.trigger, ...row.call.goal];

/** The row, then its conditions. @param {PlanNode} node @returns {Item[]} */
const itemsOf = (node) => [{ node }, ...testsOf(node).map((test) => ({ node, test }))];

/** @param {Item} item */
const keyOf = ({ node, test }) => (test ? `${node.key}|${testsOf(node).indexOf(test)}` : node.key);

export class Selection {
  /** @param {import("../plan/tree.js").PlanTree} tree @param {(scroll: boolean) => void} onchange */
  constructor(tree, onchange) {
    this.tree = tree;
    this.onchange = onchange;
    /** @type {Set<string>} */
    this.keys = new Set();
    this.anchor = ""; // the node from which Shift extends
    this.cursor = ""; // the node from which the arrow keys go on
  }

  /** @param {Item} item */
  has(item) {
    return this.keys.has(keyOf(item));
  }

  /** In the order of the tree, without what lies in or under another selected row. */
  items() {
    /** @param {PlanNode | null} node @returns {boolean} */
    const covered = (node) => !!node && (this.keys.has(node.key) || covered(node.parent));
    const all = this.keys.size ? this.tree.nodes.flatMap(itemsOf) : [];
    return all.filter((item) => this.has(item) && !covered(item.test ? item.node : item.node.parent));
  }

  addresses() {
    return [...new Set(this.items().map(addressOf))];
  }

  current() {
    return this.tree.nodes.find((node) => node.key === this.cursor);
  }

  /** @param {Item[]} items @param {boolean} [scroll] whether the text should follow */
  set(items, scroll = true) {
    this.keys = new Set(items.map(keyOf));
    this.anchor = items[0]?.node.key ?? "";
    this.cursor = items.at(-1)?.node.key ?? "";
    this.onchange(scroll);
  }

  /** @param {Item} item */
  toggle(item) {
    if (!this.keys.delete(keyOf(item))) this.keys.add(keyOf(item));
    this.anchor = this.cursor = item.node.key;
    this.onchange(true);
  }

  /** @param {PlanNode} node */
  extendTo(node) {
    const rows = this.tree.visible();
    const [from, to] = [rows.findIndex((each) => each.key === this.anchor), rows.indexOf(node)];
    if (from < 0) return this.set([{ node }]);
    this.keys = new Set(rows.slice(Math.min(from, to), Math.max(from, to) + 1).map((each) => each.key));
    this.cursor = node.key;
    this.onchange(true);
  }

  /** @param {number} steps down, or up if negative @param {boolean} extend */
  step(steps, extend) {
    const rows = this.tree.visible();
    const at = rows.findIndex((each) => each.key === this.cursor);
    const node = rows[at < 0 ? 0 : at + steps];
    if (!node) return;
    if (extend) this.extendTo(node);
    else this.set([{ node }]);
    this.tree.reveal(node);
  }

  /** @param {EventTarget | null} target @returns {Item | undefined} */
  itemAt(target) {
    const node = this.tree.nodeAt(target);
    const address = target instanceof Element && target.closest("[data-test]")?.getAttribute("data-test");
    return node && { node, test: testsOf(node).find((test) => test.address === address) };
  }

  /**
   * Select and show what has these addresses. Of a definition's many uses, the nearest to `near` is taken.
   * @param {string[]} addresses @param {string} near the key of a node @param {boolean} [scroll]
   */
  find(addresses, near, scroll) {
    const steps = near.split("/");
    /** @param {Item} item */
    const likeness = ({ node }) =>
      [...node.key.split("/"), null].findIndex((step, index) => step !== steps[index]);
    const all = this.tree.nodes.flatMap(itemsOf);
    const found = addresses.flatMap((address) => {
      const uses = all.filter(
        (item) => addressOf(item) === address || (!item.test && item.node.row.call.definition === address),
      );
      return uses.sort((a, b) => likeness(b) - likeness(a)).slice(0, 1);
    });
    for (const { node } of found) this.tree.reveal(node);
    this.set(found, scroll);
  }
}
