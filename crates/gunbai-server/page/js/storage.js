// The browser's stores, which may be switched off, full or hold anything.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * The value kept under `key`, or null.
 * @param {Store} store
 * @param {string} key
 * @returns {any}
 */
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(`gunbai.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Keeps `value` under `key`.
 * @param {Store} store
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether the browser took it.
 */
export function remember(store, key, value) {
  try {
    window[store].setItem(`gunbai.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Changes some fields of the object under `key`, and leaves the rest as they are kept: another tab may have
 * changed them since this one read them.
 * @param {Store} store
 * @param {string} key
 * @param {object} fields
 */
export function amend(store, key, fields) {
  remember(store, key, { ...recall(store, key), ...fields });
}

/** @type {(store: Store, key: string) => void} */
export function forget(store, key) {
  try {
    window[store].removeItem(`gunbai.${key}`);
  } catch {
    // A store that is switched off holds nothing.
  }
}

/** @type {(store: Store) => string[]} */
export function keysOf(store) {
  try {
    return Object.keys(window[store]).flatMap((key) => /^gunbai\.(.*)/.exec(key)?.[1] ?? []);
  } catch {
    return [];
  }
}
