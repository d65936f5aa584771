// The shapes of what the server sends: the structs of lab/recording/head.py and records.py.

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
 *   bases: Record<string, Xyz>, points: Record<string, Xyz>}} Level
 *
 * @typedef {{id: number, position: Xyz, velocity: Xyz, yaw: number, health: number, armor: number,
 *   adrenaline: number, weapon: string, firing: boolean, has_flag: boolean, on_ground: boolean,
 *   combo: string | null, powered: boolean}} Body
 * @typedef {{id: number, owner: number | null, weapon: string, secondary: boolean, position: Xyz,
 *   velocity: Xyz}} Missile
 * @typedef {{side: string, state: string, position: Xyz | null, holder: number | null}} Flag
 * @typedef {{name: string, owner: string | null, position: Xyz | null, resting: boolean}} Point
 * @typedef {{time: number, players: Body[], missiles: Missile[], empty_spots: number[], loose_items: Spot[],
 *   flags: Flag[], points: Point[], scores: Record<string, number>}} Frame players are the living
 * @typedef {{player: number, role: string, destination: Xyz | null, route: Xyz[], target: number | null}} Intent
 *
 * @typedef {{type: "shot", time: number, player: number, weapon: string, secondary: boolean, start: Xyz,
 *   end: Xyz | null}} Shot
 * @typedef {{type: "damage", time: number, victim: number, attacker: number | null, damage: number}} Damage
 * @typedef {{type: "kill", time: number, victim: number, killer: number | null, cause: string,
 *   position: Xyz | null}} Kill
 * @typedef {{type: "flag", time: number, side: string, change: string, player: number | null}} FlagEvent
 * @typedef {{type: "point", time: number, point: string, side: string, player: number | null}} PointEvent
 * @typedef {Kill | FlagEvent | PointEvent} Highlight
 * @typedef {{time: number, player: number, to: number | null, kind: string, text: string}} Message
 */

export {};
