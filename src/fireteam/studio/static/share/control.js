// The Share control: save the open recording as a page, a clip or a picture.

import { getBytes } from "../common/api.js";
import { button, field, h, segmented } from "../common/dom.js";
import { dialog, toast } from "../common/notices.js";
import { clock } from "../watch/format.js";

/** @import { Session } from "../watch/session.js" */

const SHARE_ICON = "M12 15V3M7.5 7.5L12 3l4.5 4.5M5 12v8h14v-8";
const KEPT_MILLISECONDS = 60_000; // for the browser to save a file in

/** @type {Record<string, {label: string, usual: string, about: string}>} */
const KINDS = {
  ".html": { label: "Page", usual: "the end", about: "One file that replays the match with no server or network." },
  ".mp4": { label: "Video", usual: "20 s later", about: "The map from above, as an MP4 for slides." },
  ".gif": { label: "GIF", usual: "20 s later", about: "The map from above, as a short clip that loops." },
  ".png": { label: "Picture", usual: "the same moment", about: "The map from above, with the paths up to its end." },
};

/** @param {Session} session */
export function shareButton(session) {
  const look = { icon: SHARE_ICON, class: "quiet", title: "Save as a page, a clip or a picture" };
  return button("Share", () => ask(session), look);
}

/** @param {Session} session */
async function ask(session) {
  const bot = session.seat(session.selected)?.name;
  const start = h("input", { value: clock(session.time >= session.end && !session.live ? 0 : session.time, 2), size: 8 });
  const end = h("input", { size: 8 });
  const [plans, about] = [h("input", { type: "checkbox" }), h("p", { class: "muted" })];
  const planLine = h("label", { class: "row" }, plans, "Include the Why panel, with plans and code");
  const busy = h("p", { class: "notice info", hidden: true }, "Exporting. A long clip takes a while…");
  let kind = "";
  /** @param {string} chosen */
  const choose = (chosen) => {
    kind = chosen;
    about.textContent = KINDS[kind].about + (bot ? ` It singles out ${bot}.` : "");
    planLine.hidden = kind !== ".html";
    end.placeholder = KINDS[kind].usual;
  };
  choose(".html");
  const closed = new AbortController();
  const run = async () => {
    busy.hidden = false;
    const query = {
      ...{ file: session.file, kind, start: start.value, plans: plans.checked && kind === ".html" },
      ...(end.value.trim() && { end: end.value }),
      ...(bot && { bot }),
    };
    const bytes = await getBytes("/api/share/export", query, closed.signal).finally(() => (busy.hidden = true));
    save(bytes, `${session.file.split("/").at(-1)?.replace(/\.\w*$/, "")}${query.kind}`);
  };
  const kinds = segmented(Object.entries(KINDS).map(([each, { label }]) => [each, label]), kind, choose);
  const times = h("div", { class: "share-times" }, field("From", start), field("To", end));
  const body = h("div", { class: "stack share-form" }, kinds, about, times, planLine, busy);
  await dialog("Share this match", body, [{ label: "Save", class: "primary", run }]);
  closed.abort();
}

/** @param {ArrayBuffer} bytes @param {string} name */
function save(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
  toast(`Exported ${name} (${(bytes.byteLength / 1e6).toFixed(1)} MB)`, "good");
}
