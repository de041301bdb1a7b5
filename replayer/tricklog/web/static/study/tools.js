// Trying other cards and calls, and deleting what was tried.

import { button, h } from "../dom.js";
import { chooser } from "../tapping.js";
import { addVariation, removeVariation } from "./requests.js";

/**
 * Go to a card that the record has after this moment, or else try it.
 * @param {CardTable} table
 * @param {Record<string, Note>} notes Of the hand on the table.
 * @param {Frame} frame
 * @param {string} card
 */
export function playCard(table, notes, frame, card) {
  const onward = frame.next ? [frame.next, ...frame.next.lines] : frame.solutions;
  const known = onward.find((other) => other.card === card);
  if (known) table.go(known);
  else addVariation(notes[frame.card ? String(frame.ref) : ""], [card], false);
}

/**
 * @param {Record<string, Note>} notes
 * @param {Frame} frame
 * @param {(card: string) => void} play
 */
export function variationTools(notes, frame, play) {
  const note = frame.own ? notes[String(frame.ref)] : null;
  const label = frame.card ? "Delete from this card on" : "Delete its variations";
  return [otherChoices(notes, frame, play), note?.removable && button("", label, () => removeVariation(note))];
}

/**
 * @param {Record<string, Note>} notes
 * @param {Frame} frame
 * @param {(card: string) => void} play
 */
function otherChoices(notes, frame, play) {
  const { next, offer } = frame;
  const beforePlay = next?.more.choice;
  if (next && beforePlay) {
    const areCalls = beforePlay.options.some((option) => option.label);
    return folded(beforePlay, (words) => addVariation(notes[String(next.ref)], words, areCalls));
  }
  return offer && folded(offer, ([card]) => play(card));
}

/**
 * @param {Offer} offer
 * @param {(words: string[]) => unknown} answer
 */
function folded({ title, options, many }, answer) {
  return h("details", {}, h("summary", {}, title), chooser({ groups: [options], many, exact: true }, answer));
}
