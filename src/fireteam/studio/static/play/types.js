// The shapes of what a person's page is told: `running/live/sight.py` and `studio/play/routes.py`.

/** @import { Xyz } from "../watch/records.js" */
/**
 * @typedef {{ammo: Record<string, (number | null)[]>, next_weapon: string, charge: number, combos: string[],
 *   powerup_seconds: number}} Kit
 * @typedef {{players: Record<string, Xyz>, flags: Record<string, Xyz>, orders: Record<string, string>}} Reports
 * @typedef {{type: "sight", frame: any[], turned: number, kit: Kit | null, events: any[][],
 *   hits: [victim: number, damage: number][], wounds: [damage: number, yaw: number | null][], pickups: string[],
 *   burst: number[], heard: Record<string, Xyz>, reports: Reports | null, tallies: number[][],
 *   places: [string, Xyz][], notes: string[]}} Sight
 * @typedef {{type: "standing", phase: string, speed: number, trouble: string, winner: string | null}} Standing
 */

export {};
