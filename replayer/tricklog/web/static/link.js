// Requests to the laptop. A status of 0 means that it could not be reached.

export async function ask(address, body, seconds = 10) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), 1000 * seconds);
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  try {
    const answer = await fetch(address, { ...post, signal: stop.signal });
    return { status: answer.status, data: await answer.json().catch(() => (answer.ok ? Promise.reject() : {})) };
  } catch (error) {
    return { status: 0, data: {} };
  } finally {
    clearTimeout(timer);
  }
}

// randomUUID needs a secure context, which a hall's network is not.
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}
