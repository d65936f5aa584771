// What the browser remembers between visits. It may be full or switched off, and then remembers nothing.

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`fireteam:${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value null forgets it */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(`fireteam:${key}`);
    else localStorage.setItem(`fireteam:${key}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
