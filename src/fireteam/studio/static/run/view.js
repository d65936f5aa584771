// Start a match, and browse recordings and reports.

import { get, getBytes } from "../common/api.js";
import { h } from "../common/dom.js";
import { followFolder } from "../common/folder.js";
import { icon } from "../common/icons.js";
import { link, setTitle } from "../common/router.js";
import { openResultsFrom } from "../share/result.js";
import { MatchForm } from "./form.js";
import { Results } from "./results.js";
import { RunningMatches } from "./running.js";

const OFFERED = ".py,.lap,.shop,.hddl,.toml,.map,.obj,.bsp,.pk3"; // the files among which the form chooses

/** @type {import("../common/router.js").Mount} */
export async function mount(root, parameters, signal) {
  const report = parameters.get("report");
  if (report) return showReport(root, report, signal);
  const results = new Results(signal);
  const running = new RunningMatches(() => results.load(), signal);
  const choices = () => get("/api/run/choices", {}, signal);
  /** @type {MatchForm | undefined} */
  let form;
  const offer = async () => {
    if (form) form.offer(await choices());
    else form = new MatchForm(await choices(), (order) => running.start(order), signal);
  };
  await followFolder(OFFERED, offer, signal);
  root.append(
    h(
      "div",
      { class: "home" },
      form?.element,
      h("div", { class: "home-side" }, running.element, results.element),
    ),
  );
}

/** @param {HTMLElement} root @param {string} file @param {AbortSignal} signal */
async function showReport(root, file, signal) {
  const address = `/api/run/report/${file.split("/").map(encodeURIComponent).join("/")}`;
  await getBytes(address, {}, signal); // so that a missing one gets a message
  setTitle(file);
  root.append(
    h(
      "div",
      { class: "toolbar" },
      h("a", { class: "button quiet", href: link("home") }, icon("left"), "Back"),
      h("h2", { class: "clip grow" }, file),
      h("a", { class: "button", href: address, target: "_blank" }, "Open in a new tab"),
    ),
    openResultsFrom(h("iframe", { class: "home-report", title: "Report", src: address })),
  );
}
