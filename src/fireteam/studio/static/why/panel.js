// Why the selected bot acts as it does.

/** @param {HTMLElement} element @param {import("../watch/session.js").Session} session @param {AbortSignal} signal */
export function mountPanel(element, session, signal) {
  session.on("select", () => element.replaceChildren(session.seat(session.selected)?.name ?? ""), signal);
}
