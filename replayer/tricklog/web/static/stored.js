// What must outlast a reload. Where the browser keeps nothing, it lasts as long as the page.

/** @type {Map<string, string>} */
const inMemory = new Map();

/**
 * @template Value
 * @typedef {object} Stored
 * @property {() => Value} get
 * @property {(value: Value | null) => void} set Null forgets it.
 * @property {() => boolean} outlastsThePage False if the browser would not keep what was last set.
 */

/**
 * A value that belongs to this page's address.
 * @template Value
 * @param {string} name
 * @param {Value} otherwise
 * @returns {Stored<Value>}
 */
export function stored(name, otherwise) {
  return storedForAllPages(`${location.pathname} ${name}`, otherwise);
}

/**
 * A value that every page of this laptop shares.
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @returns {Stored<Value>}
 */
export function storedForAllPages(key, otherwise) {
  return {
    get() {
      try {
        return JSON.parse(inMemory.get(key) ?? localStorage.getItem(key) ?? "null") ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    set(value) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
        inMemory.delete(key);
      } catch {
        inMemory.set(key, JSON.stringify(value));
      }
    },
    outlastsThePage: () => !inMemory.has(key),
  };
}
