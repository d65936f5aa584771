// What the user can do to the tree.

import { Refusal, post } from "../common/api.js";
import { toast } from "../common/notices.js";
import { keep, recall } from "../common/store.js";
import { addEntry, editRow } from "./dialogs.js";
import { destination } from "./drag.js";
import { addressOf, along } from "./selection.js";

/** @typedef {{pieces: {kind: string}[]}} Clip */

/** The browser's store carries it to other tabs. @type {Clip | null} */
let copied = null;

export class Commands {
  /** @param {import("./session.js").Session} session @param {import("./selection.js").Selection} selection */
  constructor(session, selection) {
    this.session = session;
    this.selection = selection;
  }

  copy() {
    return this.session.run(async () => {
      const count = this.session.inStep && (await this.#copy());
      if (count) toast(`Copied ${count === 1 ? "one item" : `${count} items`}`, "good");
    });
  }

  cut() {
    return this.#editing(async () => (await this.#copy()) && this.#remove(true));
  }

  remove() {
    return this.#editing(() => this.#remove(false));
  }

  paste() {
    return this.#editing(async () => {
      const clip = recall("clipboard", copied);
      if (!clip) return toast("Nothing has been copied.");
      const { to, near } = this.#besideSelection(clip.pieces[0].kind === "condition");
      const declared = () => (this.session.review.tree?.variables ?? []).map((each) => each.join("="));
      const before = declared();
      await this.#change([{ do: "insert", to, clip, entries: this.session.palette.entries }], near);
      const brought = declared().filter((each) => !before.includes(each));
      if (brought.length) toast(`The plan now declares ${brought.join(", ")} too`);
    });
  }

  /** Move the selection within its list. @param {-1 | 1} step */
  shift(step) {
    return this.#editing(async () => {
      const items = this.selection.items();
      const edge = items.at(step < 0 ? 0 : -1);
      if (!edge || (!edge.test && !edge.node.parent)) return;
      const { node, test } = edge;
      /** @type {{address: string}[]} */
      const list = test ? [...node.row.trigger, ...node.row.call.goal] : (node.parent?.row.children ?? []);
      if (!list.some((each) => each.address === along(addressOf(edge), step))) return;
      const to = along(addressOf(edge), step < 0 ? -1 : 2);
      await this.#change([{ do: "move", addresses: this.selection.addresses(), to }], node.key);
    });
  }

  /** @param {string} to @param {string} near */
  moveTo(to, near) {
    return this.#applier(near)([{ do: "move", addresses: this.selection.addresses(), to }]);
  }

  /** @param {import("./session.js").Entry} entry @param {{to: string, near: string}} [spot] beside the selection, if none */
  async add(entry, spot) {
    await this.#editing(() => {
      spot ??= this.#besideSelection(entry.kind === "sense");
    });
    if (spot)
      await addEntry(
        entry,
        spot.to,
        this.#scope(this.selection.tree.nodes.find((node) => node.key === spot?.near)),
        this.#applier(spot.near),
      );
  }

  async edit() {
    await this.#editing(() => {});
    const node = this.selection.current();
    if (!node) return;
    const apply = this.#applier(node.key, [node.row.address]);
    await editRow(node.row, this.#scope(node), apply);
  }

  /** @param {() => unknown} work */
  #editing(work) {
    return this.session.run(() => {
      if (this.session.draft.shipped)
        throw new Refusal("A shipped plan is only for reading. Save a copy to change it.", 403);
      if (!this.session.inStep) throw new Refusal("Mend the error in the text first.", 409);
      return work();
    });
  }

  /** For edits whose addresses are of the text as it stands now. @param {string} near @param {string[]} [then] to select */
  #applier(near, then) {
    const text = this.session.reviewed;
    return (/** @type {object[]} */ edits) =>
      this.#editing(() => {
        if (this.session.draft.text !== text)
          throw new Refusal("The plan has changed meanwhile. Try again.", 409);
        return this.#change(edits, near, then);
      });
  }

  /** @param {object[]} edits @param {string} near @param {string[]} [then] */
  async #change(edits, near, then) {
    const added = await this.session.change(edits);
    this.selection.find(then ?? added, near);
    this.selection.tree.element.focus({ preventScroll: true });
  }

  async #copy() {
    const addresses = this.selection.addresses();
    if (!addresses.length) return 0;
    copied = await post("/api/edit/copy", { text: this.session.draft.text, addresses });
    keep("clipboard", copied);
    return addresses.length;
  }

  /** @param {boolean} comments */
  async #remove(comments) {
    const addresses = this.selection.addresses();
    if (addresses.length) await this.#change([{ do: "remove", addresses, comments }], "");
  }

  /** @param {boolean} condition */
  #besideSelection(condition) {
    const item = this.selection.items().at(-1) ?? (condition ? null : { node: this.selection.tree.nodes[0] });
    const to = item && destination(item, condition, "after");
    if (!item || !to) throw new Refusal("Select the drive or choice whose trigger this should join.", 400);
    return { to, near: item.node.key };
  }

  /** @param {import("../plan/tree.js").PlanNode | null | undefined} node */
  #scope(node) {
    const declared = [...(this.session.review.tree?.variables ?? [])];
    for (; node; node = node.parent) declared.push(...node.row.call.parameters);
    return { entries: this.session.entries(), variables: [...new Set(declared.map(([name]) => name))] };
  }
}
