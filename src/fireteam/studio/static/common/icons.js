// Line icons on a grid of 24, in the colour and at the size of the text around them.

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {Record<string, string>} */
const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  stop: "M6 6h12v12H6z",
  next: "M6 6v12l9-6zM18 6v12",
  previous: "M18 6v12l-9-6zM6 6v12",
  eye: `M2 12c5-9 15-9 20 0c-5 9-15 9-20 0z${ring(12, 12, 3)}`,
  tree: "M4 3h8v5H4zM13 10h7v4h-7zM13 17h7v4h-7zM7 8v11h6M7 12h6",
  folder: "M3 5h6l2 3h10v11H3z",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  save: "M4 4h13l3 3v13H4zM8 4v5h7M8 20v-6h8v6",
  keyboard: "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M8 14h8",
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5L21 21`,
  zoomIn: `${ring(10.5, 10.5, 7)}M16 16l5 5M7.5 10.5h6M10.5 7.5v6`,
  zoomOut: `${ring(10.5, 10.5, 7)}M16 16l5 5M7.5 10.5h6`,
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  fold: "M7 4l5 5 5-5M7 20l5-5 5 5",
  unfold: "M7 9l5-5 5 5M7 15l5 5 5-5",
  right: "M9 6l6 6-6 6",
  left: "M15 6l-6 6 6 6",
  down: "M6 9l6 6 6-6",
  up: "M6 15l6-6 6 6",
  arrow: "M4 12h15M14 7l5 5-5 5",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M4 13l5 5L20 7",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  redo: "M16 4l5 5-5 5M21 9H9a5.5 5.5 0 0 0 0 11h4",
  refresh: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cut: `${ring(6.5, 17.5, 3)}${ring(17.5, 17.5, 3)}M8.5 15L18 3M15.5 15L6 3`,
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  warning: "M12 3.5L22 20H2zM12 10v4M12 17h.1",
  error: `${ring(12, 12, 9)}M9 9l6 6M15 9l-6 6`,
  info: `${ring(12, 12, 9)}M12 11v5M12 8h.1`,
  question: `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 2.5 2.5v1.5M12 17h.1`,
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  target: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  layers: "M12 3l9 5-9 5-9-5zM3 12.5l9 5 9-5M3 16.5l9 5 9-5",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  cube: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  camera: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  radio: `${ring(12, 12, 1.5)}M8 8a6 6 0 0 0 0 8M16 8a6 6 0 0 1 0 8M5 5a10 10 0 0 0 0 14M19 5a10 10 0 0 1 0 14`,
  chart: "M4 4v16h16M9 16v-5M13.5 16V7M18 16v-7",
  clock: `${ring(12, 12, 9)}M12 7v5l3 2`,
  user: `${ring(12, 8, 4)}M4 21c1-8 15-8 16 0`,
  list: "M4 6h16M4 12h16M4 18h10",
  dot: ring(12, 12, 4),
  // The kinds of thing in a plan.
  collection: "M4 6h16M4 12h11M4 18h6",
  competence: "M12 3l9 9-9 9-9-9z",
  pattern: "M5 6l6 6-6 6M13 6l6 6-6 6",
  adopt: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  parallel: "M4 8h15M16 5l3 3-3 3M4 17h15M16 14l3 3-3 3",
  action: "M13 3L5 14h6l-1 7 9-11h-6z",
  sense: `M2 12c5-9 15-9 20 0c-5 9-15 9-20 0z${ring(12, 12, 2)}`,
};

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} name one of PATHS, or the data of a path */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name] ?? name);
  return svg;
}
