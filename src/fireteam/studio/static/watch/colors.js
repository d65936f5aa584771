// The colours of a match. A canvas cannot read the theme's variables, so some are repeated here.

/** @typedef {[number, number, number]} Rgb from 0 to 255 */

export const GROUND = "#0b0e14";
export const ACCENT = "#ffb340";
export const WHITE = "#f4f7fc";
export const SPARK = "#ffe9b8";
export const DARK = "#39435a";
const NEUTRAL = "#a0abbd";

/** @param {Record<string, string>} colors @returns {(name: string | null | undefined) => string} */
function palette(colors) {
  const known = new Map(Object.entries(colors));
  return (name) => known.get(name ?? "") ?? NEUTRAL;
}

export const sideColor = palette({
  red: "#ff5f66",
  blue: "#55a4ff",
  green: "#45cf7c",
  gold: "#f5d142",
  purple: "#b286ff",
  orange: "#ff9640",
  cyan: "#52e3f2",
  pink: "#ff9bd2",
  lime: "#bdf04f",
  brown: "#c29468",
  teal: "#2fb8a6",
  navy: "#7d86f0",
  olive: "#adb052",
  maroon: "#d1548a",
  silver: "#d3d9e3",
  coral: "#ffab94",
});

/** @param {string | null} side */
export const markerColor = (side) => (side ? sideColor(side) : "#f0cb5a");

export const itemColor = palette({
  weapon: "#f2c98f",
  ammo: "#a8977c",
  health: "#56d69a",
  armor: "#6fd3e6",
  powerup: "#d79bff",
  adrenaline: "#e892b4",
});

export const linkColor = palette({
  walk: "#9fc4e8",
  drop: "#ff9640",
  jump: "#56d69a",
  double_jump: "#bdf04f",
  lift: "#f5d142",
  pad: "#52e3f2",
  teleport: "#d79bff",
  hazard: "#ff6a3d",
});

/** @param {string} hex @returns {Rgb} */
export function rgb(hex) {
  const value = parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** @param {string} hex @param {number} opacity from 0 to 1 */
export function faded(hex, opacity) {
  return `rgb(${rgb(hex).join(" ")} / ${opacity})`;
}

/** @param {number[]} from @param {number[]} to @param {number} share */
export const blend = (from, to, share) => from.map((part, n) => part + (to[n] - part) * share);

/** @param {string[]} stops @returns {(share: number) => Rgb} */
function ramp(stops) {
  const colors = stops.map(rgb);
  return (share) => {
    const at = Math.max(0, Math.min(share || 0, 0.9999)) * (colors.length - 1);
    const [from, to] = colors.slice(Math.floor(at));
    return /** @type {Rgb} */ (blend(from, to, at % 1).map(Math.round));
  };
}

/** From the lowest floor to the highest. */
export const heightColor = ramp(["#1a2335", "#273650", "#3a4e69", "#566e86"]);
export const heatColor = ramp(["#4a2a8a", "#b5367a", "#f8763c", "#fdd663", "#fffbd8"]);

/** @param {number} health */
export function healthColor(health) {
  return health > 60 ? "#56d69a" : health > 30 ? "#f0cb5a" : "#ff7a80";
}
