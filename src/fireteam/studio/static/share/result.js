// From a result in a report to its match in Watch. One that was not recorded is played again first.

import { get, post, Refusal } from "../common/api.js";
import { sleep } from "../common/async.js";
import { emptyState, fill, h } from "../common/dom.js";
import { isRunning } from "../common/live.js";
import { go, link, setTitle } from "../common/router.js";
import { clock } from "../watch/format.js";

const POLL_MILLISECONDS = 250;
const PAGES = "/api/run/report/";

/** A report runs no script, so the page around it follows its links. @param {HTMLIFrameElement} frame */
export function openResultsFrom(frame) {
  frame.addEventListener("load", () =>
    frame.contentDocument?.addEventListener("click", (event) => {
      const anchor = /** @type {Element} */ (event.target).closest("a");
      if (!anchor) return;
      const { pathname } = new URL(anchor.href);
      const file = decodeURIComponent(pathname.slice(PAGES.length));
      const { result } = anchor.dataset;
      if (result) go("result", { ...Object.fromEntries(new URLSearchParams(result)), report: file });
      else if (file.endsWith(".ftrec")) go("watch", { file });
      else return;
      event.preventDefault();
    }),
  );
  return frame;
}

/** @type {import("../common/router.js").Mount} */
export async function mount(root, parameters, signal) {
  const { report, red, blue, map, skill, seed } = Object.fromEntries(parameters);
  if (!report) return location.replace(link("home"));
  setTitle(`${red} against ${blue}`);
  const asked = { report, red, blue, map, skill: Number(skill), seed: Number(seed) };
  const { file, is_replay, digest } = await post("/api/share/result", asked, signal);
  const watch = link("watch", { file });
  if (!is_replay) return location.replace(watch);
  await follow(root, file, signal);
  const { ending } = (await get("/api/watch/progress", { file }, signal));
  if ((ending?.result?.digest ?? null) === digest) return location.replace(watch);
  const why = ending?.result
    ? "A team, a map or Fireteam has changed since the tournament, or a team does not play by its seed."
    : `It did not reach its end: ${ending?.trouble ?? "it was cut short"}.`;
  const anyway = h("a", { class: "button", href: watch }, "Watch it anyway");
  fill(root, emptyState("warning", "This is not the match in the report", why, anyway));
}

/** Until the match is over. @param {HTMLElement} root @param {string} file @param {AbortSignal} signal */
async function follow(root, file, signal) {
  const bar = h("progress", { class: "share-progress" });
  const text = "It was not recorded, so it is played from its seed, with every decision kept.";
  fill(root, emptyState("clock", "Playing the match again", text, bar));
  for (;;) {
    /** @type {import("../common/live.js").Status[]} */
    const matches = await get("/api/run/matches", {}, signal);
    const status = matches.find((each) => each.file === file);
    if (status?.phase === "failed" && !status.seconds) throw new Refusal(status.trouble, 400);
    if (!status || !isRunning(status)) return;
    if (status.seconds) Object.assign(bar, { max: status.seconds, value: status.time, title: clock(status.time) });
    await sleep(POLL_MILLISECONDS);
  }
}
