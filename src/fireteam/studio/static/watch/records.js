// The shapes of what the server sends: the structs of recording/head.py and records.py.

/**
 * @typedef {[number, number, number]} Xyz z is up
 * @typedef {{id: number, name: string, side: string, skill: number, driver: string}} Seat
 * @typedef {{kind: string, damage: number, range: number, speed: number, splash: number}} FireMode
 * @typedef {{name: string, radius: number, half_height: number, eye_height: number, run_speed: number,
 *   sight_range: number, view_angles: number[], max_health: number, max_armor: number, max_adrenaline: number,
 *   weapons: Record<string, FireMode[]>, items: Record<string, string>}} Rules
 * @typedef {{fireteam: string, settings: Record<string, any>, map: string, teams: Record<string, string>,
 *   roster: Seat[], rules: Rules, commanded: string[], decisions: boolean}} Head
 * @typedef {{result: Record<string, any> | null, trouble: string, traceback: string}} Ending
 *
 * @typedef {[corners: Xyz[], normal: Xyz, clear: boolean, floor: boolean]} Face
 * @typedef {{kind: string, low: Xyz, high: Xyz, target: Xyz | null, rise: number}} Device
 * @typedef {{id: number, type: string, position: Xyz}} Spot
 * @typedef {{name: string, faces: Face[], devices: Device[], nodes: Xyz[], links: [number, number, string][],
 *   regions: Record<string, number[]>, spots: Spot[], spawns: {side: string | null, position: Xyz}[],
 *   bases: Record<string, Xyz>, points: Record<string, Xyz>, is_mesh?: boolean}} Level
 *
 * @typedef {{id: number, position: Xyz, velocity: Xyz, yaw: number, health: number, armor: number,
 *   adrenaline: number, weapon: string, firing: boolean, has_flag: boolean, on_ground: boolean,
 *   combo: string | null, powered: boolean}} Body
 * @typedef {{id: number, owner: number | null, weapon: string, secondary: boolean, position: Xyz,
 *   velocity: Xyz}} Missile
 * @typedef {{side: string, state: string, position: Xyz | null, holder: number | null}} Flag
 * @typedef {{name: string, owner: string | null, position: Xyz | null, resting: boolean}} Point
 * @typedef {{name: string, kind: string, position: Xyz, radius: number, side: string | null, label: string,
 *   progress: number | null, player: number | null}} Marker
 * @typedef {{time: number, players: Body[], missiles: Missile[], empty_spots: number[], loose_items: Spot[],
 *   flags: Flag[], points: Point[], scores: Record<string, number>, markers: Marker[],
 *   player_scores: number[], lifts: number[], pitches: Record<number, number>}} Frame players are the living
 * @typedef {{time: number, player: number, role: string, destination: Xyz | null, route: Xyz[],
 *   target: number | null}} Intent
 *
 * @typedef {{type: "shot", time: number, player: number, weapon: string, secondary: boolean, start: Xyz,
 *   end: Xyz | null}} Shot
 * @typedef {{type: "damage", time: number, victim: number, attacker: number | null, damage: number}} Damage
 * @typedef {{type: "kill", time: number, victim: number, killer: number | null, cause: string,
 *   position: Xyz | null}} Kill
 * @typedef {{type: "flag", time: number, side: string, change: string, player: number | null}} FlagEvent
 * @typedef {{type: "point", time: number, point: string, side: string, player: number | null}} PointEvent
 * @typedef {{type: "announcement", time: number, text: string}} Announcement
 * @typedef {Kill | FlagEvent | PointEvent | Announcement} Highlight
 * @typedef {{time: number, player: number, to: number | null, kind: string, text: string}} Message
 */

/** Records come as arrays. This names their fields. @param {string} fields @returns {(row: any[]) => any} */
function naming(fields) {
  const names = fields.split(" ");
  return (row) => {
    /** @type {Record<string, unknown>} */
    const record = {};
    names.forEach((name, index) => (record[name] = row[index]));
    return record;
  };
}

const body = naming(
  "id position velocity yaw health armor adrenaline weapon firing has_flag on_ground combo powered",
);
const missile = naming("id owner weapon secondary position velocity");
const item = naming("id type position");
const flag = naming("side state position holder");
const point = naming("name owner position resting");
const marker = naming("name kind position radius side label progress player");

/** @type {Record<string, (row: any[]) => any>} */
const EVENTS = {
  shot: naming("type time player shot weapon secondary start end"),
  damage: naming("type time victim attacker shot cause damage"),
  kill: naming("type time victim killer cause position"),
  flag: naming("type time side change player"),
  point: naming("type time point side player"),
  announcement: naming("type time text"),
};

export const unpackIntent = naming("time player role destination route target");
export const unpackMessage = naming("time player to kind text");

/** @param {any[]} row */
export function unpackEvent(row) {
  return EVENTS[row[0]](row);
}

/** @param {any[]} row @returns {Frame} */
export function unpackFrame(row) {
  const [time, players, missiles, empty_spots, loose_items, flags, points, scores, ...more] = row;
  const [markers = [], player_scores = [], lifts = [], pitches = {}] = more;
  return {
    time,
    players: players.map(body),
    missiles: missiles.map(missile),
    empty_spots,
    loose_items: loose_items.map(item),
    flags: flags.map(flag),
    points: points.map(point),
    scores,
    markers: markers.map(marker),
    player_scores,
    lifts,
    pitches,
  };
}
