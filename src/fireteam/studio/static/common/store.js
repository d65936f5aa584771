// What the browser remembers between visits. It may be full or switched off, and then remembers nothing.

/** @typedef {"localStorage" | "sessionStorage"} Store the second is one tab's own */

/** @template T @param {string} key @param {T} otherwise @param {Store} [store] @returns {T} */
export function recall(key, otherwise, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`fireteam:${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value null forgets it @param {Store} [store] */
export function keep(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(`fireteam:${key}`);
    else window[store].setItem(`fireteam:${key}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
