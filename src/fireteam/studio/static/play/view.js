// Take a seat in a live match, in first person.

import { connect, get } from "../common/api.js";
import { emptyState, fill, h, onResize } from "../common/dom.js";
import { bindKeys } from "../common/keys.js";
import { isRunning } from "../common/live.js";
import { toast } from "../common/notices.js";
import { setTitle } from "../common/router.js";
import { DrawableLevel } from "../watch/level/drawable.js";
import { hud } from "./hud.js";
import { Input } from "./input.js";
import { Knowledge } from "./knowledge.js";
import { KEYS, Menu } from "./menu.js";
import { Minimap } from "./minimap.js";
import { Picture } from "./picture.js";

const TAKEN = 4000; // the code with which the socket closes when another page takes the seat

/** The game in view, for tests and benchmarks. @type {Game | undefined} */
export let shown;

/** @type {import("../common/router.js").Mount} */
export async function mount(root, parameters, signal) {
  const file = parameters.get("file") ?? "";
  const { head, caption, level } = await get("/api/play/opening", { file }, signal);
  setTitle(`Playing ${head.map}`);
  bindKeys("Playing", KEYS, signal);
  shown = new Game(file, caption.mode, new Knowledge(head, new DrawableLevel(level, head.rules)), signal);
  const text = "Playing needs WebGL 2, which this browser lacks or has switched off.";
  fill(root, shown.picture.renderer.painter ? shown.element : emptyState("cube", "No 3D here", text));
}

class Game {
  element = h("div", { class: "play" });
  /** @type {import("./types.js").Standing} */
  standing = { type: "standing", phase: "starting", speed: 1, trouble: "", winner: null };
  #hud = hud();
  #held = h("p", { class: "play-held", hidden: true }, "Another tab has paused the match");
  #lost = "";
  #request = 0;
  #size = { width: 0, height: 0 };
  /** Whether a step has come since the person last took the controls. */
  #hasRun = false;

  /** @param {string} file @param {string} mode @param {Knowledge} known @param {AbortSignal} signal */
  constructor(file, mode, known, signal) {
    const redraw = () => this.#wake();
    this.known = known;
    this.signal = signal;
    this.socket = connect("/api/play/seat", { file }, signal);
    /** @param {object} message */
    const send = (message) =>
      this.socket.readyState === WebSocket.OPEN && this.socket.send(JSON.stringify(message));
    this.input = new Input(this.element, known, send, () => this.#arrange(), signal);
    this.picture = new Picture(known, this.input, redraw, signal);
    this.minimap = new Minimap(known);
    this.menu = new Menu(known, this.input, { file, mode, redraw, enter: () => this.#enter() });
    fill(
      this.element,
      this.picture.element,
      this.minimap.element,
      this.#hud.element,
      this.#held,
      this.menu.element,
    );
    this.menu.element.hidden = true; // until there is something to see
    this.socket.onmessage = ({ data }) => {
      send({ type: "ready" });
      for (const message of JSON.parse(data)) this.hear(message);
    };
    this.socket.onclose = ({ code }) => {
      this.#lost = code === TAKEN ? "Another tab has taken your seat" : "The studio does not answer";
      if (!signal.aborted) (this.input.leave(), this.#arrange());
    };
    const resize = () => {
      this.#size = { width: this.element.clientWidth, height: this.element.clientHeight };
      this.#wake();
    };
    onResize(this.element, resize, signal);
  }

  /** @param {import("./types.js").Sight | import("./types.js").Standing} message */
  hear(message) {
    if (message.type === "sight") {
      this.known.take(message, performance.now());
      this.input.follow();
      this.#hud.update(this.known);
    } else {
      this.standing = message;
      this.known.speed = message.speed;
      if (!isRunning(message)) this.input.leave();
    }
    this.#arrange();
  }

  /** @param {number} now in milliseconds */
  draw(now) {
    const [scene, { width, height }] = [this.known.sceneAt(now), this.#size];
    if (!scene || !width || !height) return;
    this.picture.draw(scene, width, height);
    this.minimap.draw(scene.frame, this.input.yaw);
  }

  async #enter() {
    try {
      await this.element.requestPointerLock();
    } catch {
      toast("The browser kept the pointer, as it does for a second after Esc. Try again.", "warning");
    }
  }

  #arrange() {
    const { phase } = this.standing;
    this.#hasRun = this.input.present && (this.#hasRun || phase === "playing");
    this.#held.hidden = !(this.#hasRun && phase === "paused");
    if (this.known.sight || this.#lost || phase === "failed") this.menu.update(this.standing, this.#lost);
    this.#wake();
  }

  /** Draw on the browser's next frame, and on every one while the person plays. */
  #wake() {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      if (this.signal.aborted) return;
      this.draw(performance.now());
      if (this.input.present) this.#wake();
    });
  }
}
