// Toasts and dialogs.

import { Refusal } from "./api.js";
import { h, iconButton } from "./dom.js";
import { icon } from "./icons.js";

const SECONDS = { good: 3, info: 4, warning: 8, error: 10 };
const MAX_TOASTS = 3;

const toasts = document.body.appendChild(h("div", { class: "toasts", role: "status" }));

/** @param {string} text @param {keyof SECONDS} [kind] */
export function toast(text, kind = "info") {
  const close = iconButton("close", "Dismiss", () => note.remove());
  const note = h(
    "div",
    { class: `toast ${kind}` },
    icon(kind === "good" ? "check" : kind),
    h("span", {}, text),
    close,
  );
  [...toasts.children].find((each) => each.textContent === text)?.remove();
  toasts.append(note);
  if (toasts.children.length > MAX_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => note.remove(), SECONDS[kind] * 1000);
}

/** What to tell the user of an error. One that is our own fault is logged too. @param {unknown} error */
export function messageOf(error) {
  if (!(error instanceof Refusal)) console.error(error);
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
}

/** @param {unknown} error */
export function report(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) toast(messageOf(error), "error");
}

addEventListener("unhandledrejection", (event) => {
  report(event.reason);
  event.preventDefault();
});

/** @typedef {{label: string, class?: string, run?: () => unknown}} Answer */

/**
 * Ask something. Gives the label of the answer, or null if the user backs out. Enter chooses the first answer
 * if that is "primary". If an answer's `run` throws, the dialog stays and shows why.
 * @param {string} title @param {import("./dom.js").Child} body @param {Answer[]} [answers]
 * @returns {Promise<string | null>}
 */
export function dialog(title, body, answers = []) {
  const problem = h("p", { class: "notice error", role: "alert", hidden: true });
  let busy = false;

  /** @param {Answer} answer */
  async function choose(answer) {
    if (busy) return;
    busy = true;
    try {
      await answer.run?.();
      box.close(answer.label);
    } catch (error) {
      problem.textContent = messageOf(error);
      problem.hidden = false;
    }
    busy = false;
  }

  const cancel = h("button", { type: "button", class: "button quiet", onclick: () => box.close() }, "Cancel");
  const buttons = answers.map((answer) =>
    h(
      "button",
      { type: "button", class: `button ${answer.class ?? ""}`, onclick: () => choose(answer) },
      answer.label,
    ),
  );
  /** @type {HTMLDialogElement} */
  const box = h(
    "dialog",
    { "aria-label": title },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", "Close", () => box.close()),
    ),
    h("div", { class: "dialog-body" }, body),
    problem,
    answers.length > 0 && h("footer", {}, cancel, buttons.toReversed()),
  );
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (answers[0]?.class === "primary") choose(answers[0]);
  });
  document.body.appendChild(box).showModal();
  (box.querySelector("input") ?? (answers[0]?.class === "primary" ? buttons[0] : cancel)).focus();
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue || null);
    });
  });
}
