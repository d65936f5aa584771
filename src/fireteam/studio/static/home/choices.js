// What can be chosen for a match, and how the choices bear on each other.

/**
 * @typedef {{name: string, source: string, works: Record<string, string[]>, unmeasured: Record<string, string[]>,
 *   about: string}} MapEntry
 * @typedef {{teams: {name: string, modes: string[], about: string}[], team_files: string[], maps: MapEntry[],
 *   map_files: string[], game_missing: string | null}} Choices
 * @typedef {{team: string, size: string, skill: string}} Side
 * @typedef {{world: string, address: string, mode: string, map: string, red: Side, blue: Side, also: string[],
 *   minutes: string, score_limit: string, seed: string, speed: string}} Draft as the fields hold it
 * @typedef {{red: string, blue: string, also: string[], settings: Record<string, string>, speed: number}} Order
 */

/** @type {Record<string, string>} */
export const MODES = {
  ctf: "Capture the flag",
  dom: "Domination",
  ddom: "Double domination",
  tdm: "Team deathmatch",
  dm: "Deathmatch",
};
export const SKILLS = [
  "Novice",
  "Average",
  "Experienced",
  "Skilled",
  "Adept",
  "Masterful",
  "Inhuman",
  "Godlike",
];
export const NATIVE = "native";

/** @type {Record<string, string[]>} */
const USUAL_TEAMS = {
  ctf: ["posh", "stock"],
  dom: ["htn-dynamic", "dom-improved"],
  ddom: ["htn-dynamic", "dom-improved"],
};

/** @type {Record<string, string[]>} in the arena and in OpenArena */
const USUAL_MAPS = {
  ctf: ["ramparts", "ps37ctf"],
  dom: ["depot", "czest1dm"],
  ddom: ["depot"],
  tdm: ["crucible", "aggressor"],
  dm: ["crucible", "aggressor"],
};

/** The match that `fireteam match` plays. @returns {Draft} */
export const firstDraft = () => ({
  world: "arena",
  address: "127.0.0.1:3000",
  mode: "ctf",
  map: "ramparts",
  red: { team: "posh", size: "5", skill: "5" },
  blue: { team: "stock", size: "5", skill: "5" },
  also: [],
  minutes: "20",
  score_limit: "0",
  seed: "0",
  speed: "1",
});

/** @param {Choices} choices @param {Draft} draft */
export function mapsFor({ maps }, { world, mode }) {
  return maps.filter(
    ({ works, unmeasured }) => works[world]?.includes(mode) || unmeasured[world]?.includes(mode),
  );
}

/** Those that need no file. @param {Choices} choices @param {Draft} draft */
export function teamsFor({ teams }, { world, mode }) {
  const native = { name: NATIVE, about: "The game's own bots, on its own scale of skill" };
  return [...teams.filter(({ modes }) => modes.includes(mode)), ...(world === "arena" ? [] : [native])];
}

/** Replace what the world or the mode rules out. @param {Choices} choices @param {Draft} draft @param {boolean} newMode */
export function settle(choices, draft, newMode) {
  if (draft.world === "openarena" && choices.game_missing) draft.world = "arena";
  const teams = [...teamsFor(choices, draft).map(({ name }) => name), ...choices.team_files];
  [draft.red, draft.blue].forEach((side, n) => {
    const stale = !teams.includes(side.team) || (newMode && !choices.team_files.includes(side.team));
    if (stale) side.team = USUAL_TEAMS[draft.mode]?.[n] ?? "stock";
    if (side.team === NATIVE) side.skill = String(Math.max(1, Math.min(Number(side.skill), 5)));
  });
  draft.also = draft.also.filter((team) => teams.includes(team));
  const maps = mapsFor(choices, draft).map(({ name }) => name);
  if (!choices.map_files.includes(draft.map) && (newMode || !maps.includes(draft.map)))
    draft.map = USUAL_MAPS[draft.mode].find((name) => maps.includes(name)) ?? maps[0] ?? "";
}

/** @param {Draft} draft @returns {Order} */
export function orderOf({ world, address, mode, map, red, blue, also, minutes, score_limit, seed, speed }) {
  const remote = world === "gamebots";
  /** @type {Record<string, string>} */
  const settings = {
    world: remote ? `gamebots://${address.trim()}` : world,
    mode,
    minutes,
    score_limit,
    seed,
  };
  if (!remote && map) settings.map = map;
  if (mode !== "dm") settings.size = `${red.size}:${blue.size}`;
  settings.skill = `${red.skill}:${blue.skill}`;
  return { red: red.team, blue: blue.team, also: mode === "dm" ? also : [], settings, speed: Number(speed) };
}

/** The same match from a terminal. @param {Order} order */
export function commandOf({ red, blue, also, settings }) {
  /** @type {Record<string, string>} */
  const usual = {
    world: "arena",
    mode: "ctf",
    minutes: "20",
    score_limit: "0",
    seed: "0",
    size: "5:5",
    skill: "5:5",
  };
  const changed = Object.entries(settings).filter(([key, value]) => value !== usual[key]);
  const pairs = [["red", red], ["blue", blue], ...also.map((team) => ["also", team]), ...changed];
  /** @param {string} text */
  const quoted = (text) => (/^[\w.:/@][\w.:/@-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  return [
    "fireteam match",
    ...pairs.map(([key, value]) => `--${key.replace("_", "-")} ${quoted(value)}`),
  ].join(" ");
}
