// Puts the editor together, and keeps its tree and its text in step.

import { Refusal, get, post } from "../common/api.js";
import { h } from "../common/dom.js";
import { followFolder } from "../common/folder.js";
import { toast } from "../common/notices.js";
import { keep, recall } from "../common/store.js";
import { PlanTree } from "../plan/tree.js";
import { Commands } from "./commands.js";
import { Dragging } from "./drag.js";
import { Findings } from "./findings.js";
import { MatchBadges } from "./matches.js";
import { PalettePane } from "./palette.js";
import { followDisk, save, saveCopy } from "./saving.js";
import { Selection } from "./selection.js";
import { Session } from "./session.js";
import { bindShortcuts } from "./shortcuts.js";
import { TextPane } from "./text.js";
import { makeToolbar } from "./toolbar.js";

const DISK_INTERVAL = 2000; // milliseconds between looks at the file

class Editor {
  /** @param {HTMLElement} root @param {import("./draft.js").Draft} draft @param {AbortSignal} signal */
  constructor(root, draft, signal) {
    this.draft = draft;
    this.signal = signal;
    this.trouble = "";
    this.paletteTurn = 0;
    this.paletteLoaded = Promise.resolve();
    this.matches = new MatchBadges(draft.file, signal);
    this.tree = new PlanTree((node, view) => this.#decorate(node, view));
    this.text = new TextPane(!draft.file);
    this.findings = new Findings((finding) => this.goTo(finding.line, finding.column));
    this.selection = new Selection(this.tree, (scroll) => this.#showSelection(scroll));
    this.session = new Session(draft, () => this.#showReview(), signal);
    this.commands = new Commands(this.session, this.selection);
    this.dragging = new Dragging(this.selection);
    this.palette = new PalettePane({
      add: (entry) => this.commands.add(entry),
      drag: (entry, event) =>
        this.dragging.start(event, {
          condition: entry.kind === "sense",
          drop: (to, near) => this.commands.add(entry, { to, near }),
        }),
      load: (game) => this.loadPalette(game),
    });
    const file = {
      save: () => this.#save(),
      saveCopy: () => this.session.run(() => saveCopy(draft)),
      undo: () => this.session.run(() => draft.undo()),
      redo: () => this.session.run(() => draft.redo()),
      search: () => this.palette.search.select(),
    };
    this.toolbar = makeToolbar(root, this.commands, file, this.matches.element);
    this.stale = h("button", { type: "button", class: "notice error", hidden: true });
    this.stale.onclick = () => this.findings.visit(this.session.review.findings[0]);
    const canvas = h("div", { class: "edit-canvas" }, this.stale, this.tree.element);
    const panes = [this.palette.element, canvas, this.text.element, this.findings.element];
    root.append(this.toolbar.element, h("div", { class: "edit-body" }, panes));
    bindShortcuts(this.commands, file, signal);
    this.#listenToTree();
    this.#listenToText();
    draft.onchange = () => this.#showDraft();
    signal.addEventListener("abort", () => (draft.onchange = () => {}));
    this.#showDraft();
  }

  /** @param {string} [chosen] by the user; otherwise as last time, or as the server guesses */
  loadPalette(chosen) {
    return (this.paletteLoaded = this.#loadPalette(chosen));
  }

  /** @param {string} [chosen] @returns {Promise<void>} */
  async #loadPalette(chosen) {
    const { root, file, text } = this.draft;
    const key = `game:${root}/${file}`;
    const turn = ++this.paletteTurn;
    if (chosen && file) keep(key, chosen);
    this.palette.element.setAttribute("aria-busy", "true");
    const [palette, { files }] = await Promise.all([
      post("/api/edit/palette", { file, text, game: chosen ?? recall(key, "") }, this.signal),
      get("/api/folder", { suffixes: ".py" }, this.signal),
    ]);
    if (turn !== this.paletteTurn) return this.paletteLoaded;
    await this.session.usePalette(palette);
    this.palette.showGame(palette, files);
    this.palette.element.setAttribute("aria-busy", "false");
  }

  /** In the queue of commands, so that our own saving is never taken for somebody else's. */
  async lookAtDisk() {
    const look = async () => {
      const trouble = await followDisk(this.draft);
      await this.matches.look();
      if (trouble !== this.trouble) this.toolbar.update((this.trouble = trouble));
    };
    await this.session.run(look).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (!this.signal.aborted) this.toolbar.update((this.trouble = error.message));
    });
  }

  /** @param {number} line @param {number} column */
  goTo(line, column) {
    this.#selectAt(this.text.goTo(line, column));
    if (!this.session.inStep) this.text.input.focus({ preventScroll: true });
  }

  async #save() {
    const { draft, session } = this;
    const faulty = () => session.review.findings.some((finding) => finding.severity === "error");
    let written = false;
    await session.run(async () => (written = await save(draft)));
    if (!draft.unsaved) this.toolbar.update((this.trouble = ""));
    if (!written) return;
    if (faulty() && session.review.tree) await this.loadPalette(); // a missing sense may just have been written
    if (faulty()) toast(`Saved ${draft.file} with errors. It will not run until they are mended.`, "warning");
    else toast(`Saved ${draft.file}`, "good");
  }

  #showDraft() {
    this.text.show(this.draft.text);
    this.toolbar.update(this.trouble);
    this.session.reviewSoon();
  }

  #showReview() {
    if (this.signal.aborted) return;
    const { tree, findings } = this.session.review;
    this.findings.show(findings);
    this.text.markFindings(findings);
    this.stale.hidden = tree !== null;
    if (!tree) this.stale.textContent = `The tree waits for line ${findings[0].line}: ${findings[0].message}`;
    this.tree.element.inert = tree === null;
    if (tree) this.tree.show(tree);
    if (tree || !this.palette.drawn) this.palette.show(this.session.entries());
    if (document.activeElement === this.text.input) this.#selectAt(this.text.input.selectionStart);
    this.#showSelection(false);
  }

  /** @param {boolean} scroll */
  #showSelection(scroll) {
    const { extents } = this.session.review;
    for (const node of this.tree.nodes) if (node.view) this.#markSelected(node, node.view);
    this.text.markSelection(
      this.session.inStep
        ? this.selection.addresses().flatMap((each) => (extents[each] ? [extents[each]] : []))
        : [],
      scroll,
    );
    this.toolbar.update(this.trouble);
  }

  /** @param {import("../plan/tree.js").PlanNode} node @param {import("../plan/tree.js").NodeView} view */
  #decorate(node, view) {
    view.element.draggable = true;
    for (const [test, chip] of view.chips) chip.draggable = !!test.address;
    this.findings.decorate(node, view);
    this.#markSelected(node, view);
  }

  /** @param {import("../plan/tree.js").PlanNode} node @param {import("../plan/tree.js").NodeView} view */
  #markSelected(node, view) {
    view.element.setAttribute("aria-selected", String(this.selection.has({ node })));
    for (const [test, chip] of view.chips)
      chip.classList.toggle("chosen", this.selection.has({ node, test }));
  }

  /** Select the row that stands at an offset of the text. @param {number} offset */
  #selectAt(offset) {
    if (!this.session.inStep) return;
    const at = offset + (/^[ \t]*/.exec(this.draft.text.slice(offset))?.[0].length ?? 0);
    const holders = Object.entries(this.session.review.extents).filter(
      ([address, [start, end]]) => !address.includes(":") && start <= at && offset <= end,
    );
    const [smallest] = holders.sort(([, a], [, b]) => a[1] - a[0] - (b[1] - b[0]));
    this.selection.find(smallest ? [smallest[0]] : [], this.selection.cursor, false);
  }

  #listenToText() {
    const { input } = this.text;
    input.addEventListener("input", () => this.draft.set(input.value, true));
    for (const type of ["click", "keyup"])
      input.addEventListener(type, () => this.#selectAt(input.selectionStart));
  }

  #listenToTree() {
    const { selection, commands } = this;
    const { element } = this.tree;
    element.addEventListener("click", (event) => {
      const item = selection.itemAt(event.target);
      if (item && event.shiftKey) selection.extendTo(item.node);
      else if (item && (event.ctrlKey || event.metaKey)) selection.toggle(item);
      else selection.set(item ? [item] : []);
    });
    element.addEventListener("dblclick", (event) => {
      if (event.target instanceof Element && !event.target.closest("button")) commands.edit();
    });
    element.addEventListener("dragstart", (event) => {
      const grabbed = selection.itemAt(event.target);
      if (!grabbed) return;
      // A selected row is dragged whole, by any part of it.
      const item = selection.has({ node: grabbed.node }) ? { node: grabbed.node } : grabbed;
      if (!selection.has(item)) selection.set([item]);
      this.dragging.start(event, { condition: !!item.test, drop: (to, near) => commands.moveTo(to, near) });
    });
  }
}

/** @param {HTMLElement} root @param {import("./draft.js").Draft} draft @param {number} line to show, or 0 @param {AbortSignal} signal */
export async function mountEditor(root, draft, line, signal) {
  const editor = new Editor(root, draft, signal);
  // The palette may take a while, and the plan need not wait for it.
  if (draft.file) followFolder(".py,.toml", () => editor.loadPalette(), signal);
  else editor.loadPalette();
  await editor.session.run();
  if (line > 0) editor.goTo(line, 1);
  editor.tree.element.focus({ preventScroll: true });

  async function watchDisk() {
    if (!document.hidden && !signal.aborted) await editor.lookAtDisk();
    if (!signal.aborted) setTimeout(watchDisk, DISK_INTERVAL);
  }
  if (draft.file) watchDisk();
}
