// Entries wait here, on the phone, until the laptop has them. Each keeps its id, so sending it again is safe.

import { ask, newId } from "../link.js";
import { stored } from "../stored.js";

const kept = stored("outbox", []);
const REFUSALS = [400, 403, 404, 409, 413, 422];
let sending = false;
let again = null;
let changed = null;

export const waiting = () => kept.get();

// `onChange` is given the game's state whenever the laptop has sent it.
export function start(onChange) {
  changed = onChange;
  addEventListener("online", send);
  send();
}

// One that follows another has no version yet: it takes the version that the other makes.
export function add(entry) {
  kept.set([...waiting(), { ...entry, id: newId(), version: waiting().length ? null : entry.version }]);
  changed();
  send();
}

// A person has chosen what becomes of the first entry: it goes again with these changes, or with none it is dropped.
export function decide(changes) {
  const [first, ...rest] = waiting();
  const stale = rest.map((entry, index) => (index ? entry : { ...entry, version: "" }));
  kept.set(changes ? [{ ...first, refused: null, trouble: null, id: newId(), ...changes }, ...rest] : stale);
  changed();
  send();
}

async function send() {
  const entry = waiting()[0];
  clearTimeout(again);
  if (sending || !entry || entry.refused) return;
  sending = true;
  const { id, version, lines, undo } = entry;
  const { status, data } = await ask(`${location.pathname}/entries`, { id, version, lines, undo, afresh: true });
  sending = false;
  const [first, ...rest] = waiting();
  if (!first || first.id !== id) {
    // Another tab of this phone has dealt with it.
  } else if (status === 200) {
    kept.set(rest.map((own, index) => (index ? own : { ...own, version: data.entered })));
  } else if (REFUSALS.includes(status)) {
    kept.set([{ ...first, refused: status, trouble: data.error }, ...rest]);
  } else {
    kept.set([{ ...first, tried: true, trouble: data.error }, ...rest]);
  }
  changed("version" in data ? data : null);
  again = setTimeout(send, status === 200 ? 0 : 2000);
}
