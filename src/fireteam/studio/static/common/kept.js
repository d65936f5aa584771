// What the opened folder keeps for every tab and port: see studio/kept.py.

import { Refusal, get, post } from "./api.js";

/** @typedef {"breakpoints" | "drafts"} Kind */

/** @template T @param {T} otherwise @returns {(error: unknown) => T} */
const ifRefused = (otherwise) => (error) => {
  if (error instanceof Refusal) return otherwise;
  throw error;
};

/** The newest first. @param {Kind} kind @returns {Promise<any[]>} */
export function listKept(kind) {
  return get(`/api/kept/${kind}`).catch(ifRefused([]));
}

/**
 * False if the folder is read-only or the studio has stopped.
 * @param {Kind} kind @param {string} key @param {unknown} value null forgets it
 */
export function keepInFolder(kind, key, value) {
  return post(`/api/kept/${kind}`, { key, value }).then(() => true, ifRefused(false));
}
