// An exported page: the Watch view alone, on the match that the page holds.

import { emptyState, h } from "../common/dom.js";
import { messageOf } from "../common/notices.js";
import { mount } from "../watch/view.js";
import { stored } from "./stored.js";

const root = h("div", { class: "view view-watch" });
document.body.classList.add("share-page");
document.body.append(h("main", { class: "frame-stage" }, root));

let leaving = new AbortController();

/** At the moment that the address names, or else at the one that the sender chose. */
async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  try {
    const [address, { head }] = await Promise.all([stored("address"), stored("opening")]);
    const asked = Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));
    if (signal.aborted) return;
    await mount(root, new URLSearchParams({ ...address, ...asked, file: address.file }), signal);
    document.title = `${Object.values(head.teams).join(" against ")} on ${head.map} · Fireteam`;
  } catch (error) {
    root.replaceChildren(emptyState("warning", "This match cannot be shown", messageOf(error)));
  }
}

addEventListener("hashchange", show);
show();
