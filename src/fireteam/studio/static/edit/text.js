// The plan as text: a transparent text field over coloured lines that wrap just as it does.

import { h } from "../common/dom.js";

const TOKEN =
  /(?<comment>;.*)|(?<value>"(?:[^"\\]|\\.)*"?|'[\w.]+|-?\.?\d[\d.]*)|(?<variable>\$[\w.-]+)|(?<word>[a-z][\w.-]*)|(?<bracket>[()]+)/gi;
const KEYWORD =
  /^(s?r?dc|c|ap|ad|parallel|drives|elements|trigger|goal|vars|version|documentation|and|or|not)$/i;
const CONSTANT = /^(true|false|nil)$/i;
const INDENT = "  ";

/** @param {string} line */
function colour(line) {
  const element = h("div");
  let at = 0;
  for (const found of line.matchAll(TOKEN)) {
    const [word] = found;
    let kind = Object.keys(found.groups ?? {}).find((name) => found.groups?.[name]);
    if (kind === "word") kind = KEYWORD.test(word) ? "keyword" : CONSTANT.test(word) ? "value" : "";
    if (!kind) continue;
    element.append(line.slice(at, found.index), h("span", { class: `edit-${kind}` }, word));
    at = found.index + word.length;
  }
  element.append(line.slice(at));
  return element;
}

/**
 * How many items two sequences share at the start, and then at the end.
 * @param {ArrayLike<string>} old @param {ArrayLike<string>} now
 */
function shared(old, now) {
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  return [head, tail];
}

export class TextPane {
  /** @param {boolean} readonly */
  constructor(readonly) {
    const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
    this.input = h("textarea", { ...plain, "aria-label": "Plan text", readonly });
    this.backdrop = h("div", { class: "edit-lines", "aria-hidden": "true" });
    this.element = h("div", { class: "edit-text scroll" }, h("div", {}, this.backdrop, this.input));
    /** @type {string[]} */
    this.lines = [];
    this.input.addEventListener("keydown", (event) => this.#indent(event));
  }

  /** @param {string} text */
  show(text) {
    if (this.input.value !== text) {
      const [, tail] = shared(this.input.value, text);
      this.input.value = text;
      this.input.setSelectionRange(text.length - tail, text.length - tail);
    }
    const lines = text.split("\n");
    const [head, tail] = shared(this.lines, lines);
    const old = [...this.backdrop.children];
    for (const line of old.slice(head, old.length - tail)) line.remove();
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(head, lines.length - tail)) fresh.append(colour(line));
    this.backdrop.insertBefore(fresh, old[old.length - tail] ?? null);
    this.lines = lines;
  }

  /** @param {import("./session.js").Finding[]} findings errors first */
  markFindings(findings) {
    for (const line of this.backdrop.querySelectorAll(".error, .warning"))
      line.classList.remove("error", "warning");
    for (const { line, severity } of findings) this.backdrop.children[line - 1]?.classList.add(severity);
  }

  /** Shade the lines of what is selected in the tree. @param {[number, number][]} extents @param {boolean} scroll */
  markSelection(extents, scroll) {
    let start = 0;
    this.lines.forEach((line, index) => {
      const end = start + line.length;
      const chosen = extents.some(([from, to]) => from <= end && to > start);
      this.backdrop.children[index].classList.toggle("chosen", chosen);
      start = end + 1;
    });
    const marked = this.backdrop.querySelectorAll(".chosen");
    if (scroll) for (const at of [marked.length - 1, 0]) marked[at]?.scrollIntoView({ block: "nearest" });
  }

  /** Put the caret there. @param {number} line @param {number} column @returns {number} its offset */
  goTo(line, column) {
    const at = this.lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
    this.input.setSelectionRange(at, at);
    this.backdrop.children[line - 1]?.scrollIntoView({ block: "center" });
    return at;
  }

  /** Enter keeps the line's indent, and Tab adds to it. @param {KeyboardEvent} event */
  #indent(event) {
    const { input } = this;
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
    if (modified || input.readOnly || !["Enter", "Tab"].includes(event.key)) return;
    event.preventDefault();
    const before = input.value.slice(0, input.selectionStart);
    const indent = /^[ \t]*/.exec(before.slice(before.lastIndexOf("\n") + 1))?.[0];
    if (event.key === "Enter")
      input.setRangeText(`\n${indent}`, input.selectionStart, input.selectionEnd, "end");
    else input.setRangeText(INDENT, input.selectionStart, input.selectionStart, "end");
    input.dispatchEvent(new Event("input"));
    const line = before.split("\n").length - (event.key === "Enter" ? 0 : 1);
    this.backdrop.children[line]?.scrollIntoView({ block: "nearest" });
  }
}
