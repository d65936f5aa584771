// The open recording and where the user is in it. The map, the timeline and the panels all follow this.

/**
 * - `time`: on every seek, and on every drawn frame while playing
 * - `tick`: `frame` is another one
 * - `playing`, `speed`, `select`: that property changed
 * - `step`: the user stepped past the last tick of a live match, and will be shown the next when it comes
 * - `grow`: `end`, `live`, `match` or `ending` changed
 * - `marks`, `redraw`: for the timeline and the map
 * @typedef {"time" | "tick" | "playing" | "speed" | "select" | "step" | "grow" | "marks" | "redraw"} Change
 */

/**
 * Asked before playback moves from `from` to `to`, many times a second. It answers with a time to pause at,
 * after `from` and up to `to`; or "wait", to hold playback while it finds out; or null.
 * @typedef {(from: number, to: number) => number | "wait" | null} Stopper
 */

/** @typedef {{time: number, color: string, label: string}} Mark on the timeline */
/** @typedef {{paused: boolean, pausedElsewhere: boolean, resume: () => void, stop: () => unknown}} Match */

/**
 * What an overlay draws with. The context is in CSS pixels, and is restored afterwards.
 * @typedef {object} Pen
 * @property {CanvasRenderingContext2D} context
 * @property {(position: number[]) => [number, number]} at from the world to pixels
 * @property {number} scale pixels to a unit of the world
 * @property {import("./records.js").Frame} frame the truth as drawn, between two ticks
 * @typedef {(pen: Pen) => void} Overlay
 */

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const READ_AHEAD = 0.8; // seconds of playback
const LONGEST_STRIDE = 5; // game seconds from one drawn frame to the next
const LIVE_LAG = 7; // game seconds behind the newest tick that still count as following; over one chunk

export class Session {
  /** Game seconds. It may lie between ticks. */
  time = 0;
  playing = false;
  speed = 1;
  /** @type {number | null} a player's id */
  selected = null;
  /** @type {import("./records.js").Frame | null} the last tick at or before `time`; it lags a seek until loaded */
  frame = null;
  /** @type {Map<string, Mark[]>} by whoever set them */
  marks = new Map();
  /** @type {Set<Overlay>} */
  overlays = new Set();
  /** @type {Match | null} while this studio is playing it */
  match = null;
  /** @type {Set<Stopper>} */
  #stoppers = new Set();
  #events = new EventTarget();
  #stepping = false;

  /** @param {import("./recording.js").Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.file = recording.file;
    this.head = recording.head;
    this.level = recording.level;
    recording.onchange = (grown) => this.#loaded(grown);
  }

  /** The first time that can be shown. */
  get start() {
    return this.recording.excerpt?.start ?? 0;
  }

  /** The time of the last tick written. */
  get end() {
    return this.recording.end;
  }

  /** Null while the match goes on, and if the file was cut short. */
  get ending() {
    return this.recording.ending;
  }

  /** Whether the recording is still being written. */
  get live() {
    return !this.ending && (!!this.match || this.recording.growing);
  }

  /** Whether the user is at the newest ticks of a live match, and has not gone back. */
  get following() {
    return this.live && this.end - this.time <= LIVE_LAG;
  }

  /** @param {number | null} id */
  seat(id) {
    return this.head.roster.find((seat) => seat.id === id);
  }

  /** A bot's role now, or when it last lived. @param {number} id */
  role(id) {
    return this.recording.role(id, this.time);
  }

  /** @param {Change | Change[]} changes @param {() => unknown} listener @param {AbortSignal} signal */
  on(changes, listener, signal) {
    for (const change of [changes].flat()) this.#events.addEventListener(change, listener, { signal });
  }

  /** @param {number} time */
  seek(time) {
    this.#stepping = false;
    this.#move(time);
  }

  play() {
    if (!this.live && this.time >= this.end) this.seek(0);
    this.#setPlaying(true);
  }

  pause() {
    this.#setPlaying(false);
  }

  /** Pause, and go to the next tick or the one before. @param {1 | -1} way */
  step(way) {
    this.pause();
    if (way < 0 || this.time < this.end) return this.seek(this.recording.neighbour(this.time, way));
    if (!this.live) return;
    this.#stepping = true;
    this.#tell("step");
  }

  goLive() {
    this.seek(this.end - this.recording.lastGrowth);
    this.play();
  }

  /** @param {number} speed game seconds to a second */
  setSpeed(speed) {
    this.speed = speed;
    this.#tell("speed");
  }

  /** @param {number | null} id */
  select(id) {
    if (id === this.selected) return;
    this.selected = id;
    this.#tell("select");
  }

  /** For whoever knows that the match is running: a paused one writes nothing, like a cut file. @param {Match | null} match */
  setMatch(match) {
    if (JSON.stringify(this.match) === JSON.stringify((this.match = match))) return;
    this.#tell("grow");
  }

  /** Replace the marks that `owner` has on the timeline. @param {string} owner @param {Mark[]} marks */
  setMarks(owner, marks) {
    this.marks.set(owner, marks);
    this.#tell("marks");
  }

  /** @param {Stopper} stopper @param {AbortSignal} signal */
  addStopper(stopper, signal) {
    this.#stoppers.add(stopper);
    signal.addEventListener("abort", () => this.#stoppers.delete(stopper));
  }

  /** Draw on the top-down map, under the bots. Call `redraw` when it changes. @param {Overlay} overlay @param {AbortSignal} signal */
  addOverlay(overlay, signal) {
    this.overlays.add(overlay);
    signal.addEventListener("abort", () => this.overlays.delete(overlay) && this.redraw());
    this.redraw();
  }

  redraw() {
    this.#tell("redraw");
  }

  /** Let some seconds of the user's time pass. The view calls this. @param {number} seconds */
  advance(seconds) {
    if (!this.playing) return;
    const to = Math.min(this.time + Math.min(seconds * this.speed, LONGEST_STRIDE), this.end);
    if (!this.recording.need(to)) return;
    this.recording.need(Math.min(to + READ_AHEAD * this.speed, this.end));
    const answers = to > this.time ? [...this.#stoppers].map((stopper) => stopper(this.time, to)) : [];
    if (answers.includes("wait")) return;
    const stops = answers.filter((answer) => typeof answer === "number");
    if (to > this.time) this.#move(Math.min(to, ...stops));
    if (stops.length || (to >= this.end && !this.live)) this.pause();
  }

  /** @param {number} time */
  #move(time) {
    this.time = Math.max(this.start, Math.min(time, this.end));
    this.recording.need(this.time);
    this.#findFrame();
    this.#tell("time");
  }

  #findFrame() {
    const frame = this.recording.frame(this.time);
    if (!frame || frame.time === this.frame?.time) return;
    this.frame = frame;
    this.#tell("tick");
  }

  /** @param {boolean} grown */
  #loaded(grown) {
    if (this.recording.need(this.time) && this.#stepping && this.time < this.end) this.step(1);
    this.#findFrame();
    this.#tell(grown ? "grow" : "redraw");
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing === this.playing) return;
    this.playing = playing;
    this.#stepping = false;
    this.#tell("playing");
  }

  /** @param {Change} change */
  #tell(change) {
    this.#events.dispatchEvent(new Event(change));
  }
}
