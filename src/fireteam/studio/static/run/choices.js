// What can be chosen for a match, and how the choices bear on each other.

/**
 * @typedef {{name: string, source: string, works: Record<string, string[]>, unmeasured: Record<string, string[]>,
 *   about: string}} MapEntry
 * @typedef {{teams: {name: string, modes: string[], about: string}[], team_files: string[], maps: MapEntry[],
 *   map_files: string[], rules_files: string[], game_missing: string | null, modes: Record<string, Mode>,
 *   worlds: Record<string, World>, usual: Usual, is_windows: boolean}} Choices
 * @typedef {{title: string, variant: string, objectives: "flags" | "points" | null, free_for_all: boolean,
 *   further_sides: boolean, is_file: boolean, settings: Record<string, string>}} Mode
 *   Maps are listed by `variant`. A file's usual settings are empty, since only its match reads it.
 * @typedef {{title: string, real_game: boolean, remote: boolean}} World
 * @typedef {{teams: Record<string, string[]>, maps: Record<string, Record<string, string>>,
 *   settings: Record<string, string>}} Usual teams by mode, and maps by world and mode
 * @typedef {{team: string, skill: string}} Player
 * @typedef {Player & {size: string}} Side
 * @typedef {{world: string, address: string, mode: string, map: string, red: Side, blue: Side, also: Player[],
 *   minutes: string, score_limit: string, seed: string, speed: string, rules: string}} Draft as the fields hold it
 * @typedef {{red: string, blue: string, also: string[], settings: Record<string, string>, speed: number,
 *   person?: string}} Order
 */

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

/** The match that `fireteam match` plays. @param {Choices} choices @returns {Draft} */
export function firstDraft({ usual }) {
  const { world, mode, size, skill, minutes, score_limit, seed } = usual.settings;
  const [red, blue] = usual.teams[mode].map((team, n) => ({
    team,
    size: size.split(":")[n],
    skill: skill.split(":")[n],
  }));
  const map = usual.maps[world][mode];
  return {
    world,
    address: "127.0.0.1:3000",
    mode,
    map,
    red,
    blue,
    also: [],
    minutes,
    score_limit,
    seed,
    speed: "1",
    rules: "",
  };
}

/** One more for a free-for-all. @param {Choices} choices @returns {Player} */
export function newPlayer({ usual }, team = "stock") {
  return { team, skill: usual.settings.skill.split(":")[0] };
}

/** A real game loads only compiled maps. @param {Choices} choices @param {Draft} draft */
export function mapFilesFor({ map_files, worlds }, { world }) {
  return map_files.filter((name) => !worlds[world].real_game || /\.(bsp|pk3)$/i.test(name));
}

/** @param {Choices} choices @param {Draft} draft */
export function mapsFor({ maps, modes, usual }, { world, mode }) {
  if (usual.maps[world][mode] === undefined) return []; // the world lacks the mode
  const { variant } = modes[mode];
  return maps.filter(
    ({ works, unmeasured }) => works[world]?.includes(variant) || unmeasured[world]?.includes(variant),
  );
}

/** Those that need no file. @param {Choices} choices @param {Draft} draft */
export function teamsFor({ teams, worlds }, { world, mode }) {
  const native = { name: NATIVE, about: "The game's own bots, on its own scale of skill" };
  return [...teams.filter(({ modes }) => modes.includes(mode)), ...(worlds[world].real_game ? [native] : [])];
}

/** A field is reset only where the two modes differ. @param {Choices} choices @param {Draft} draft @param {string} mode */
export function changeMode({ modes }, draft, mode) {
  const [before, after] = [modes[draft.mode].settings, modes[mode].settings];
  if (before.size !== after.size) [draft.red.size, draft.blue.size] = after.size.split(":");
  if (before.minutes !== after.minutes) draft.minutes = after.minutes;
  if (before.score_limit !== after.score_limit) draft.score_limit = after.score_limit;
  if (modes[mode].is_file) draft.map = "";
  draft.mode = mode;
}

/** Replace what the world or the mode rules out. @param {Choices} choices @param {Draft} draft @param {boolean} newMode */
export function settle(choices, draft, newMode) {
  const [world, usual] = [choices.worlds[draft.world], choices.usual.settings];
  if (!world || (world.real_game && !world.remote && choices.game_missing)) draft.world = usual.world;
  if (!choices.modes[draft.mode]) Object.assign(draft, firstDraft(choices), { world: draft.world });
  const teams = [...teamsFor(choices, draft).map(({ name }) => name), ...choices.team_files];
  [draft.red, draft.blue].forEach((side, n) => {
    const stale = !teams.includes(side.team) || (newMode && !choices.team_files.includes(side.team));
    if (stale) side.team = choices.usual.teams[draft.mode][n];
  });
  draft.also = draft.also
    .map((player) => (typeof player === "string" ? newPlayer(choices, player) : player)) // as once stored
    .filter(({ team }) => teams.includes(team));
  for (const player of [draft.red, draft.blue, ...draft.also])
    if (player.team === NATIVE) player.skill = String(Math.max(1, Math.min(Number(player.skill), 5)));
  if (choices.worlds[draft.world].real_game || !choices.rules_files.includes(draft.rules)) draft.rules = "";
  const maps = mapsFor(choices, draft).map(({ name }) => name);
  if (choices.modes[draft.mode].is_file && !draft.map) return;
  if (!mapFilesFor(choices, draft).includes(draft.map) && (newMode || !maps.includes(draft.map)))
    draft.map = maps.find((name) => name === choices.usual.maps[draft.world]?.[draft.mode]) ?? maps[0] ?? "";
}

/** @param {Choices} choices @param {Draft} draft @returns {Order} */
export function orderOf({ modes, worlds }, draft) {
  const { world, address, mode, map, red, blue, also, minutes, score_limit, seed, speed } = draft;
  const [{ remote }, { free_for_all, further_sides }] = [worlds[world], modes[mode]];
  /** @type {Record<string, string>} */
  const settings = { world: remote ? `${world}://${address.trim()}` : world, mode };
  for (const [key, value] of Object.entries({ minutes, score_limit, seed })) if (value) settings[key] = value;
  if (!remote && map) settings.map = map;
  if (draft.rules) settings.rules = draft.rules;
  if (!free_for_all && (red.size || blue.size))
    settings.size = `${red.size || blue.size}:${blue.size || red.size}`;
  settings.skill = `${red.skill}:${blue.skill}`;
  // A match gives blue's skill to a further player who has none.
  const further = also.map(({ team, skill }) => (skill === blue.skill ? team : `${team}@${skill}`));
  return { red: red.team, blue: blue.team, also: further_sides ? further : [], settings, speed: Number(speed) };
}

/** @param {string} text */
function forPosix(text) {
  return /^[\w.:/@][\w.:/@-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** As `common/shell.py` does it, though no file's name holds a quote. @param {string} text */
function forWindows(text) {
  return /^[\w./][\w.:/@-]*$/.test(text) ? text : `"${text.replace(/[`$"\u201c-\u201e]/g, "`$&")}"`;
}

/** The same match from a terminal. @param {Choices} choices @param {Order} order */
export function commandOf({ usual, modes, is_windows }, { red, blue, also, settings }) {
  const implied = { ...usual.settings, ...modes[settings.mode].settings };
  const changed = Object.entries(settings).filter(([key, value]) => value !== implied[key]);
  const pairs = [["red", red], ["blue", blue], ...also.map((team) => ["also", team]), ...changed];
  const quoted = is_windows ? forWindows : forPosix;
  return [
    "fireteam match",
    ...pairs.map(([key, value]) => `--${key.replace("_", "-")} ${quoted(value)}`),
  ].join(" ");
}
