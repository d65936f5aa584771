// Talk to the studio's server.

/** The server said no, or nothing. The message is written for the user. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if the server did not answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @typedef {Record<string, string | number | boolean>} Query */

/** @param {string} path @param {Query} query */
function address(path, query) {
  const text = new URLSearchParams(
    Object.entries(query).map(([key, value]) => [key, String(value)]),
  ).toString();
  return text ? `${path}?${text}` : path;
}

/** @param {string} url @param {RequestInit} options */
async function ask(url, options) {
  const headers = { "content-type": "application/json", "x-refusals": "in-band" };
  const response = await fetch(url, { ...options, headers }).catch((error) => {
    if (options.signal?.aborted) throw error;
    throw new Refusal("The studio does not answer. Start it again with: fireteam studio", 0);
  });
  const status = Number(response.headers.get("x-refused") ?? response.status);
  if (status < 400) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(error, status);
}

/** @param {string} path @param {Query} [query] @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function get(path, query = {}, signal) {
  return (await ask(address(path, query), { signal })).json();
}

/** @param {string} path @param {Query} [query] @param {AbortSignal} [signal] */
export async function getBytes(path, query = {}, signal) {
  return (await ask(address(path, query), { signal })).arrayBuffer();
}

/** @param {string} path @param {unknown} body @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function post(path, body, signal) {
  return (await ask(path, { method: "POST", body: JSON.stringify(body), signal })).json();
}

/** A WebSocket that closes with the signal. @param {string} path @param {Query} query @param {AbortSignal} signal */
export function connect(path, query, signal) {
  const socket = new WebSocket(`ws://${location.host}${address(path, query)}`);
  signal.addEventListener("abort", () => {
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  });
  return socket;
}
