// The colours of the sides. A canvas cannot read the theme's variables, so red and blue are repeated here.

/** @type {Record<string, string>} */
const NAMED = { red: "#ff5f66", blue: "#55a4ff" };

/** @param {string | null | undefined} side */
export function sideColor(side) {
  return NAMED[side ?? ""] ?? "#a0abbd";
}
