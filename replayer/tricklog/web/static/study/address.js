// People copy a position from the address bar, so the desk's key is kept out of it and in this browser instead.

import { storedForAllPages } from "../stored.js";

/** @type {import("../stored.js").Stored<string>} */
const desk = storedForAllPages("desk", "");

/** The Study's address with its key, for requests. */
export const keyedPath = location.pathname;

/** The same without the key. */
export const keylessPath = keyedPath.slice(keyedPath.lastIndexOf("/study/"));

export function hideKey() {
  desk.set(keyedPath.slice(0, -keylessPath.length));
  history.replaceState(null, "", keylessPath + location.hash);
}

/** Go from an address without the key to the Study. False if this browser does not have the key. */
export function reopen() {
  if (!desk.get()) return false;
  location.replace(desk.get() + keylessPath + location.hash);
  return true;
}
