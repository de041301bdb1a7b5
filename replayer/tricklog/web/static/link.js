// Requests to the laptop.

/**
 * @typedef {object} Reply
 * @property {number} status 0 if the laptop could not be reached.
 * @property {any} data The JSON of the answer, or an empty object.
 */

/**
 * A GET, or with a body a POST. It never throws.
 * @param {string} address
 * @param {object} [body]
 * @param {number} [seconds] How long to wait.
 * @returns {Promise<Reply>}
 */
export async function ask(address, body, seconds = 10) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), 1000 * seconds);
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  try {
    const answer = await fetch(address, { ...post, signal: stop.signal });
    // A success that is cut short counts as no answer, so that the request is sent again.
    const data = answer.ok ? await answer.json() : await answer.json().catch(() => ({}));
    return { status: answer.status, data };
  } catch {
    return { status: 0, data: {} };
  } finally {
    clearTimeout(timer);
  }
}

/** The browser's own UUIDs need a secure context, which a hall's network is not. */
export function newId() {
  const parts = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(parts, (part) => part.toString(36)).join("-");
}
