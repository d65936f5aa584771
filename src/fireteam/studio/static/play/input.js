// Keys and mouse, while the pointer is locked. The view turns here at once; the world hears of it after.

import { keep, recall } from "../common/store.js";
import { clamp } from "../watch/level/vectors.js";
import { turnBetween } from "../watch/scene.js";

const DODGE_MILLISECONDS = 250; // from press to press
const TURN = 0.0022; // radians for each count of the mouse, at 90 degrees of view
const PITCH = { low: -Math.PI / 2, high: (99 * Math.PI) / 180 - 1e-9 };
const ZOOMED_DEGREES = 24;

/** By the key's place, so that any layout works. Ahead and right. @type {Record<string, [number, number]>} */
const WAYS = {
  KeyW: [1, 0],
  KeyS: [-1, 0],
  KeyA: [0, -1],
  KeyD: [0, 1],
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** @type {Record<string, string>} */
const DEEDS = { Space: "jump", KeyG: "throw", KeyK: "respawn" };
/** @type {Record<string, string>} */
export const CALLS = { Z: "attack", X: "defend", C: "follow", V: "free" };
export const COMBO_KEYS = "QERF";
export const WEAPON_KEYS = "1234567890";
/** The least, the most and the usual. */
export const RANGES = { sensitivity: [0.2, 4, 1], degrees: [80, 100, 90] };

export class Input {
  yaw = 0;
  pitch = 0;
  /** Whether the person is at the controls. */
  present = false;
  showsScores = false;
  /** The player under the crosshair, as the picture last had it. @type {number | null} */
  aimedAt = null;
  preferences = { sensitivity: 1, degrees: 90, inverted: false };
  #turned = -1;
  #buttons = 0;
  /** @type {Set<string>} */
  #held = new Set();
  #lastPress = { way: "", at: 0 };

  /**
   * @param {HTMLElement} element @param {import("./knowledge.js").Knowledge} known
   * @param {(message: object) => void} send @param {() => void} onchange of `present` or `showsScores` @param {AbortSignal} signal
   */
  constructor(element, known, send, onchange, signal) {
    this.known = known;
    this.send = send;
    this.onchange = onchange;
    this.prefer(recall("play", {}));
    /** @template {keyof WindowEventMap} Kind @param {Kind} kind @param {(event: WindowEventMap[Kind]) => void} listener */
    const whilePresent = (kind, listener) =>
      addEventListener(kind, (event) => this.present && listener(event), {
        signal,
        capture: true,
        passive: false,
      });
    whilePresent("keydown", (event) => this.#press(event));
    whilePresent("keyup", (event) => this.#hold(event.code, false));
    whilePresent("mousemove", (event) => this.#turn(event.movementX, event.movementY));
    whilePresent("mousedown", (event) => this.#pull(event.buttons));
    whilePresent("mouseup", (event) => this.#pull(event.buttons));
    whilePresent("contextmenu", (event) => event.preventDefault());
    whilePresent("wheel", (event) => (event.preventDefault(), this.#cycle(Math.sign(event.deltaY))));
    const attend = () => this.#attend(document.pointerLockElement === element);
    document.addEventListener("pointerlockchange", attend, { signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.leave(), { signal });
    addEventListener("blur", () => this.leave(), { signal });
    signal.addEventListener("abort", () => document.exitPointerLock());
  }

  /** Whether the second trigger is held on a weapon that zooms with it. */
  get zooms() {
    const { me, head } = this.known;
    return !!(this.#buttons & 2) && head.rules.weapons[me?.weapon ?? ""]?.[1]?.kind === "zoom";
  }

  /** The field of view. */
  get degrees() {
    return this.zooms ? ZOOMED_DEGREES : this.preferences.degrees;
  }

  /** @param {Partial<Input["preferences"]>} changes */
  prefer(changes) {
    const wanted = { ...this.preferences, ...changes };
    /** @param {keyof RANGES} name */
    const bounded = (name) =>
      clamp(Number(wanted[name]) || RANGES[name][2], RANGES[name][0], RANGES[name][1]);
    this.preferences = {
      sensitivity: bounded("sensitivity"),
      degrees: bounded("degrees"),
      inverted: !!wanted.inverted,
    };
    keep("play", this.preferences);
  }

  /** After a sight. A spawn or a teleporter turns the view. */
  follow() {
    const { me, sight } = this.known;
    if (!me || !sight || sight.turned === this.#turned) return;
    [this.yaw, this.pitch, this.#turned] = [turnBetween(0, me.yaw), 0, sight.turned];
    if (this.present) this.#tell();
  }

  leave() {
    document.exitPointerLock();
    this.#attend(false);
  }

  /** @param {boolean} present */
  #attend(present) {
    if (present === this.present) return;
    [this.present, this.showsScores, this.#buttons] = [present, false, 0];
    this.#held.clear();
    this.send({ type: "presence", present });
    this.onchange();
  }

  #tell() {
    const ways = [...this.#held].flatMap((code) => (code in WAYS ? [WAYS[code]] : []));
    const [ahead, right] = [0, 1].map((axis) => Math.sign(ways.reduce((sum, way) => sum + way[axis], 0)));
    const [fire, second] = [!!(this.#buttons & 1), !!(this.#buttons & 2)];
    this.send({
      type: "controls",
      ahead,
      right,
      fire,
      second,
      yaw: this.yaw,
      pitch: this.pitch,
      turned: this.#turned,
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { code, timeStamp } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(code)) return; // the browser's
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    this.#hold(code, true);
    const [known, key] = [this.known, /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? "?"];
    const weapon = Object.keys(known.head.rules.weapons)[WEAPON_KEYS.indexOf(key)];
    const combo = known.sight?.kit?.combos[COMBO_KEYS.indexOf(key)];
    if (code === "Escape") this.leave();
    else if (code in WAYS) this.#dodge(WAYS[code], timeStamp);
    else if (code in DEEDS) this.send({ type: "deed", kind: DEEDS[code] });
    else if (weapon) this.send({ type: "deed", kind: "switch", name: weapon });
    else if (combo) this.send({ type: "deed", kind: "combo", name: combo });
    else if (key in CALLS) {
      const isMate = known.seat(this.aimedAt)?.side === known.own.side;
      this.send({ type: "call", order: CALLS[key], to: isMate ? this.aimedAt : null });
    }
  }

  /** @param {string} code @param {boolean} down */
  #hold(code, down) {
    if (down) this.#held.add(code);
    else this.#held.delete(code);
    if (code in WAYS) this.#tell();
    if (code !== "Tab") return;
    this.showsScores = down;
    this.onchange();
  }

  /** On the second press of one direction. @param {[number, number]} way @param {number} at */
  #dodge([ahead, right], at) {
    const way = `${ahead} ${right}`;
    const twice = way === this.#lastPress.way && at - this.#lastPress.at <= DODGE_MILLISECONDS;
    this.#lastPress = { way: twice ? "" : way, at };
    if (twice) this.send({ type: "deed", kind: "dodge", ahead, right });
  }

  /** @param {number} dx @param {number} dy */
  #turn(dx, dy) {
    if (!this.known.me) return;
    const { sensitivity, inverted } = this.preferences;
    const rate = (TURN * sensitivity * this.degrees) / 90;
    this.yaw = turnBetween(0, this.yaw - dx * rate);
    this.pitch = clamp(this.pitch - dy * rate * (inverted ? -1 : 1), PITCH.low, PITCH.high);
    this.#tell();
  }

  /** @param {number} buttons */
  #pull(buttons) {
    this.#buttons = buttons;
    this.#tell();
  }

  /** @param {number} way */
  #cycle(way) {
    const kit = this.known.sight?.kit;
    const owned = Object.keys(this.known.head.rules.weapons).filter((name) => kit?.ammo[name]);
    const name = kit && owned.at((owned.indexOf(kit.next_weapon) + way) % owned.length);
    if (name) this.send({ type: "deed", kind: "switch", name });
  }
}
