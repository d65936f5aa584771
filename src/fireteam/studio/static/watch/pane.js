// The pane beside the picture, whose edge can be dragged.

import { h } from "../common/dom.js";
import { keep, recall } from "../common/store.js";
import { clamp } from "./level/vectors.js";

const SHARE = { usual: 0.48, least: 0.25, most: 0.75, step: 0.03 }; // of the window's width

/** @param {HTMLElement} content */
export function resizablePane(content) {
  const edge = h("div", {
    class: "watch-edge",
    role: "separator",
    tabindex: 0,
    "aria-orientation": "vertical",
    "aria-label": "Width of the panel",
  });
  const pane = h("aside", { class: "watch-pane" }, edge, content);
  let share = SHARE.usual;
  /** @param {number} wanted */
  const resize = (wanted) => {
    share = clamp(wanted, SHARE.least, SHARE.most);
    pane.style.width = `${100 * share}%`;
    edge.ariaValueNow = (100 * share).toFixed();
    keep("watch-pane", share);
  };
  resize(Number(recall("watch-pane", share)) || share);
  edge.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    edge.setPointerCapture(event.pointerId);
  });
  edge.addEventListener(
    "pointermove",
    (event) => edge.hasPointerCapture(event.pointerId) && resize(1 - event.clientX / innerWidth),
  );
  edge.addEventListener("dblclick", () => resize(SHARE.usual));
  edge.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    event.preventDefault();
    resize(share + (event.key === "ArrowLeft" ? SHARE.step : -SHARE.step));
  });
  return pane;
}
