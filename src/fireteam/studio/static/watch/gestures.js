// The pointer on a map or a 3D view.

/**
 * Places are in pixels from the element's corner.
 * @typedef {object} Gestures
 * @property {(dx: number, dy: number, other: boolean) => void} drag `other` with Shift or another button
 * @property {(factor: number, x: number, y: number) => void} zoom
 * @property {(x: number, y: number) => void} click
 * @property {(x: number, y: number) => void} hover
 */

const CLICK_PIXELS = 4; // a press that moves further is a drag

/** @param {HTMLElement} element @param {Gestures} gestures */
export function listen(element, gestures) {
  /** @type {{x: number, y: number, dragging: boolean} | null} */
  let press = null;
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    press = { x: event.clientX, y: event.clientY, dragging: false };
  });
  element.addEventListener("pointermove", (event) => {
    if (!press) return gestures.hover(event.offsetX, event.offsetY);
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.dragging && Math.hypot(dx, dy) < CLICK_PIXELS) return;
    press = { x: event.clientX, y: event.clientY, dragging: true };
    gestures.drag(dx, dy, event.shiftKey || event.buttons !== 1);
  });
  element.addEventListener("pointerup", (event) => {
    if (press && !press.dragging && event.button === 0) gestures.click(event.offsetX, event.offsetY);
    press = null;
  });
  element.addEventListener("pointercancel", () => (press = null));
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      gestures.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018)), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
}
