// Entries wait here, on the phone, until the laptop has them. Each keeps its id, so sending it again is safe.
// Every table's page shares the one outbox, since its owner may have moved to another table.

import { ask, newId } from "../link.js";
import { storedForAllPages } from "../stored.js";

/** @import { Command, Entry, GameId, HandRef, SeenHand, State } from "./types.d.ts" */

const REFUSALS = [400, 403, 404, 409, 413, 422];
const RETRY_MS = 2000;
const MOST_LANDED = 50;

const entries = storedForAllPages("waiting entries", /** @type {Entry[]} */ ([]));
// Where the latest entries ended up, for the commands that name them.
const landed = storedForAllPages("landed entries", /** @type {[string, SeenHand | null][]} */ ([]));
const withTheDesk = storedForAllPages("entries with the desk", /** @type {{ id: string, words: string }[]} */ ([]));

let isSending = false;
let timer = 0;
/** @type {(latest: State | null) => void} */
let changed = () => {};
/** @type {() => string | undefined} */
let beingMended = () => undefined;

export const waiting = () => entries.get();
export const outlastsThePage = () => entries.outlastsThePage();
export const sentToTheDesk = () => withTheDesk.get();

export function forgetSentToTheDesk() {
  withTheDesk.set(null);
  changed(null);
}

/** @param {Entry} entry */
export const needsAPerson = (entry) => entry.status === "refused" || entry.status === "conflict";

/**
 * Whether the game has ended without this hand, so that only a change to an earlier hand could let it in.
 * @param {Entry} entry
 */
export const awaitsACorrection = ({ command, conflict }) =>
  command.do === "add" && conflict !== undefined && conflict.choices.length === 0 && conflict.has_hands;

/**
 * @param {GameId} one
 * @param {GameId} other
 */
export const isSameGame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {GameId} game */
export const waitingFor = (game) => inQueueWith({ link: location.pathname, game });

/** The next entry of each game. The rest wait behind it. */
export const firsts = () => waiting().filter((entry) => inQueueWith(entry)[0].id === entry.id);

/** @param {{ link: string, game: GameId }} place */
export function inQueueWith({ link, game }) {
  return waiting().filter((entry) => entry.link === link && isSameGame(entry.game, game));
}

/**
 * @param {typeof changed} onChange Given the state of this page's game, whenever the laptop has sent it.
 * @param {typeof beingMended} mending Gives the id of an entry that must not be sent just now.
 */
export function start(onChange, mending) {
  changed = onChange;
  beingMended = mending;
  addEventListener("online", send);
  addEventListener("storage", () => changed(null));
  send();
}

/** @param {Pick<Entry, "game" | "command" | "heading" | "words">} made */
export function add(made) {
  entries.set([...waiting(), { ...made, id: newId(), link: location.pathname, status: "new" }]);
  changed(null);
  send();
}

/**
 * A person has put an entry right, or chosen what it is to do.
 * @param {string} id
 * @param {Partial<Entry>} changes
 */
export function sendAgain(id, changes) {
  update(id, { ...changes, status: "new", trouble: undefined, conflict: undefined });
  changed(null);
  send();
}

/**
 * A person has chosen to let the desk deal with an entry, and so with those that follow from it.
 * @param {Entry} first
 */
export function handToTheDesk(first) {
  for (const entry of inQueueWith(first)) update(entry.id, { isForTheDesk: true });
  sendAgain(first.id, {});
}

/**
 * A person has chosen to throw an entry away.
 * @param {Entry} entry
 */
export function discard(entry) {
  // Without the hand, there is nothing to take back. A saved hand that it clashed with is not meant.
  const takesItBack = (/** @type {Entry} */ later) =>
    later.command.do === "remove" && entryOf(later.command.hand) === entry.id;
  entries.set(waiting().filter((later) => !takesItBack(later)));

  const { after, hand } = resolved(entry.command);
  const standsFor = entry.conflict ? entry.conflict.stands_for : (hand ?? after);
  for (const later of inQueueWith(entry)) {
    if (entryOf(later.command.after) === entry.id)
      update(later.id, { command: { ...later.command, after: standsFor } });
  }
  finish(entry, unknownHand(entry));
  changed(null);
  send();
}

/** Send what can be sent. An entry that needs a person goes again too, since the game may have changed once more. */
export async function send() {
  if (isSending) return;
  isSending = true;
  clearTimeout(timer);
  let hasMoved = false;
  for (const entry of firsts()) {
    if (entry.id !== beingMended()) hasMoved = (await sendOne(entry)) || hasMoved;
  }
  isSending = false;
  const hasMore = hasMoved || firsts().some((entry) => entry.status === "new");
  if (waiting().length) timer = setTimeout(send, hasMore ? 0 : RETRY_MS);
}

/**
 * @param {Entry} entry
 * @returns {Promise<boolean>} Whether the laptop has it now.
 */
async function sendOne(entry) {
  const { id, game, heading, words, isForTheDesk } = entry;
  const command = resolved(entry.command);
  const body = { id, game, command, words: `${heading} ${words}`.trim(), for_the_desk: isForTheDesk };
  const { status, data } = await ask(`${entry.link}/entries`, body);
  const now = waiting().find((other) => other.id === id);
  const isAsSent =
    now && JSON.stringify([now.command, now.isForTheDesk]) === JSON.stringify([entry.command, isForTheDesk]);

  if (now && status === 200) {
    if (data.is_with_the_desk) withTheDesk.set([...sentToTheDesk(), { id, words: body.words }].slice(-MOST_LANDED));
    else if (command.do === "remove" && command.hand) closeTheGap(entry, command.hand.place);
    finish(entry, data.made ?? { ...unknownHand(entry), late_entry: data.is_with_the_desk ? id : undefined });
  } else if (isAsSent) {
    update(id, notTaken(entry, status, data));
    letACorrectionGoFirst(id);
  }
  changed(entry.link === location.pathname && "version" in data ? data : null);
  return status === 200;
}

/**
 * A change to a saved hand may wait behind a hand that the game has no room for. The change may make room.
 * @param {string} id
 */
function letACorrectionGoFirst(id) {
  const blocked = waiting().find((entry) => entry.id === id);
  if (!blocked || !awaitsACorrection(blocked)) return;
  const correction = inQueueWith(blocked).find(({ command }) => command.hand && "place" in command.hand);
  if (!correction) return;
  entries.set([correction, ...waiting().filter((entry) => entry.id !== correction.id)]);
  update(id, { status: "new", conflict: undefined });
}

/**
 * @param {Entry} entry
 * @param {number} status
 * @param {{ error?: string, conflict?: Entry["conflict"] }} data
 * @returns {Partial<Entry>}
 */
function notTaken(entry, status, data) {
  if (data.conflict) return { status: "conflict", conflict: data.conflict };
  // The old table's link has been renewed. Any table's link can hand the entry to the desk.
  if (status === 404 && entry.game.night && entry.link !== location.pathname) return { link: location.pathname };
  if (REFUSALS.includes(status)) return { status: "refused", trouble: data.error, conflict: undefined };
  return needsAPerson(entry) ? {} : { status: "waiting", trouble: data.error };
}

/**
 * @param {string} id
 * @param {Partial<Entry>} changes
 */
function update(id, changes) {
  entries.set(waiting().map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));
}

/**
 * Take an entry out. The commands that named it now name this hand.
 * @param {Entry} entry
 * @param {SeenHand | null} hand
 */
function finish(entry, hand) {
  /** @type {[string, SeenHand | null]} */
  const landing = [entry.id, hand];
  landed.set([...landed.get(), landing].slice(-MOST_LANDED));
  const rest = waiting().filter((other) => other.id !== entry.id);
  entries.set(rest.map((other) => ({ ...other, command: withLandedHands(other.command) })));
}

/**
 * This phone has taken a hand out, so the hands that its later entries name have moved up.
 * @param {Entry} removal
 * @param {number} place
 */
function closeTheGap(removal, place) {
  /** @param {SeenHand} hand */
  const moved = (hand) => ({
    ...hand,
    place: hand.place > place ? hand.place - 1 : hand.place,
    of: Math.max(hand.of - 1, 0),
  });
  for (const later of inQueueWith(removal)) {
    const { after, hand } = later.command;
    const command = { ...later.command };
    if (after && "place" in after) command.after = moved(after);
    if (hand && "place" in hand) command.hand = moved(hand);
    update(later.id, { command });
  }
}

/** @param {HandRef | null | undefined} ref */
const entryOf = (ref) => (ref && "entry" in ref ? ref.entry : null);

/**
 * @param {Command} command
 * @returns {Command}
 */
function withLandedHands(command) {
  const hands = new Map(landed.get());
  const after = hands.get(entryOf(command.after) ?? "") ?? command.after;
  const hand = hands.get(entryOf(command.hand) ?? "") ?? command.hand;
  return { ...command, after, hand };
}

/**
 * The command as it is sent. A hand that never reached the game matches none, so a person is asked.
 * @param {Command} command
 * @returns {Command & { after?: SeenHand | null, hand?: SeenHand }}
 */
function resolved(command) {
  const { after, hand } = withLandedHands(command);
  const nowhere = { place: 0, digest: "", of: 0 };
  return {
    ...command,
    after: after && "entry" in after ? nowhere : after,
    hand: hand && "entry" in hand ? nowhere : hand,
  };
}

/**
 * Where an entry's hand would have been, had it gone into the game.
 * @param {Entry} entry
 * @returns {SeenHand}
 */
function unknownHand(entry) {
  const { after, hand } = resolved(entry.command);
  const placeAfter = after ? after.place + 1 : 0;
  return { place: hand ? hand.place : placeAfter, digest: "", of: 0 };
}
