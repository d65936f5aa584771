// The frame: the bar at the top, and the view that the address names.

import { connect, get } from "./common/api.js";
import { h, iconButton } from "./common/dom.js";
import { icon } from "./common/icons.js";
import { showShortcuts } from "./common/keys.js";
import { startRouter } from "./common/router.js";

const tabs = {
  home: h("a", { href: "#/home" }, icon("play"), "Run"),
  watch: h("a", { href: "#/watch" }, icon("eye"), "Watch"),
  edit: h("a", { href: "#/edit" }, icon("tree"), "Edit"),
};
const folder = h("span", { class: "frame-folder" });
const stage = h("main", { class: "frame-stage" });

document.body.append(
  h(
    "header",
    { class: "frame-bar" },
    h(
      "a",
      { class: "frame-brand", href: "#/home" },
      h("img", { src: "/static/logo.svg", alt: "" }),
      "Fireteam",
    ),
    h("nav", { "aria-label": "Views" }, Object.values(tabs)),
    folder,
    iconButton("keyboard", "Keyboard shortcuts (?)", showShortcuts),
  ),
  stage,
);


startRouter(stage, {
  home: { tab: tabs.home, load: () => import("./run/view.js") },
  play: { tab: tabs.home, load: () => import("./play/view.js") },
  watch: { tab: tabs.watch, load: () => import("./watch/view.js") },
  why: { tab: tabs.watch, load: () => import("./why/view.js") },
  result: { tab: tabs.watch, load: () => import("./share/result.js") },
  edit: { tab: tabs.edit, load: () => import("./edit/view.js") },
});

connect("/api/tab", {}, new AbortController().signal); // keeps `match --watch` serving

const opened = await get("/api/folder");
folder.title = opened.root;
folder.append(icon("folder"), h("span", {}, opened.name));
