// What studio/why/routes.py sends.

/**
 * @typedef {import("../watch/records.js").Xyz} Xyz
 * @typedef {import("../common/live.js").Value} Value
 * @typedef {[kind: "read" | "refused" | "ran", path: string[], line: number, column: number, text: string,
 *   outcome: string, value: Value]} Step
 * @typedef {{plan: number, end: string, steps: Step[]}} Decision
 * @typedef {{name: string, title: string, variables: Record<string, Value>,
 *   tree: import("../plan/rows.js").Tree | null, trouble: string, edit: Record<string, string> | null}} Plan
 * @typedef {[plan: string, path: string[]]} Place of a node, which outlasts edits to the rest of its plan
 *
 * @typedef {{role: string, paths: string[][], destination: Xyz | null, route: Xyz[], target: number | null,
 *   orders: string[], standing: string[], tasks: string[], reports: string[], weapons: string[],
 *   ammo: Record<string, number>}} Mind
 * @typedef {{id: number, position: Xyz, known_at: number, visible: boolean}} Contact
 * @typedef {{contacts: Contact[], flags: import("../watch/records.js").Flag[],
 *   points: import("../watch/records.js").Point[], items: [number, number][],
 *   weapon_scores: [string, boolean, number | null][]}} Beliefs
 * @typedef {{task: string, depth: number, parent: number | null, branch: string, step: number | null}} Task
 * @typedef {{time: number, name: string, reason: string, facts: string[], task: string, trouble: string,
 *   tree: Task[]}} Replan
 * @typedef {{time: number, truth: import("../watch/records.js").Frame, mind: Mind | null,
 *   beliefs: Beliefs | null, plans_since: number | null, decisions: Decision[], replan: Replan | null,
 *   tasks: Record<string, string[]>, code: import("./calls.js").Code | null,
 *   drawings: import("./drawings.js").Drawing[]}} Moment
 *
 * @typedef {{element: HTMLElement, show: (moment: Moment, player: number) => unknown}} Tab
 */

export {};
