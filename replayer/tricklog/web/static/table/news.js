// What a table is told: the last hand's score, entries that are not yet saved, the result, and where to go.

import { button, h } from "../dom.js";
import * as outbox from "./outbox.js";

export function lastHand(state) {
  const hand = state.hands[state.hands.length - 1];
  if (state.misdealt) return h("p.banner", {}, "That was a misdeal. Deal again.");
  return hand && h(`p.banner.${hand.in_doubt ? "warn" : "good"}`, {}, h("b", {}, `Hand ${hand.number}. `), hand.words.join(" "));
}

export function unsaved(state) {
  const [first, ...rest] = outbox.waiting();
  if (!first) return null;
  const mine = h("p", {}, h("b", {}, "On this phone: "), `${first.heading} ${first.words}`);
  if (first.refused === 409) return conflict(state, first, mine);
  if (first.refused) {
    return h("div.banner.bad", { role: "alert" }, h("h2", {}, "This was not saved"), h("p", {}, first.trouble), mine,
      h("p", {}, "Enter it again, or take it to the desk."), button(".wide", "Clear it", () => outbox.decide(null)));
  }
  if (!first.tried) return h("p.banner", {}, "Saving…");
  return h("div.banner.warn", {}, h("b", {}, "Waiting to send. "), first.trouble || "It is safe on this phone, and will go by itself. You can play on.",
    [first, ...rest].map((entry) => h("p", {}, `${entry.heading} ${entry.words}`)));
}

function conflict(state, entry, mine) {
  const isSameGame = state.record && entry.game === gameOf(state);
  const saved = isSameGame && state.hands.find((hand) => hand.number === entry.hand);
  const again = (label, changes) => button(".wide", label, () => outbox.decide({ version: state.version, ...changes }));
  if (isSameGame && !saved && entry.is === "hand") {
    return h("div.banner.warn", { role: "alert" }, h("h2", {}, "This hand is not saved yet"),
      h("p", {}, "The score has changed since it was entered, but nobody else has entered this hand."), mine,
      button(".main.wide", "Save this hand", () => outbox.decide({ version: state.version })),
      button(".wide", "Throw it away", () => outbox.decide(null)));
  }
  const next = saved && entry.is === "hand" && state.wanted && state.wanted.hand;
  const asNext = next && { hand: next, heading: `Hand ${next}.`, lines: [`Hand ${next}`, ...entry.lines.slice(1).filter((line) => !line.startsWith("Dealer"))] };
  return h("div.banner.warn", { role: "alert" },
    h("h2", {}, !isSameGame ? "That game has moved on" : saved && entry.is === "hand" ? "Someone else has entered this hand" : "The score has changed meanwhile"),
    saved && h("p", {}, h("b", {}, "Already saved: "), `Hand ${saved.number}. ${saved.words.join(" ")}`),
    mine,
    !isSameGame && h("p", {}, "It was not saved. Show this to the desk, who can enter it."),
    button(".main.wide", isSameGame ? "Keep what is saved" : "The desk has it now", () => outbox.decide(null)),
    isSameGame && entry.hand && !(saved && entry.misdeal) && again(saved ? "Use this phone’s instead" : "Save this phone’s now", saved ? { lines: entry.lines.filter((line) => !line.startsWith("Dealer")) } : {}),
    asNext && again(`This phone’s is hand ${next}`, asNext));
}

export const gameOf = (state) => [state.night, state.round, state.table].join();

export function result(state, signal) {
  const asks = state.signals && !state.confirmed && !state.signals.disputed;
  return h("section.box", {}, h("h2", { tabindex: -1 }, "The game is over"), h("p.summary", {}, state.result),
    state.unlikely && h("p.banner.bad", {}, "No game under these rules can end on these scores. Check the sheet, and have the desk type them again."),
    asks && !state.director && [
      h("h3", {}, `Pass the phone to ${state.to_confirm}. Is this right?`),
      button(".main.wide", "Yes, that is right", () => signal("confirm")),
      button(".wide", "No, ask the director", () => signal("dispute")),
    ],
    state.signals && !state.confirmed && state.director && button(".main.wide", "Confirm this result", () => signal("confirm")),
    state.confirmed && h("p.banner.good", {}, "The result is confirmed."),
    state.signals && !state.onward && !state.director && !asks && h("p", {}, state.last_round ? "That was the last round. Thank you!" : "Stay on this page. It will say where to go next."));
}

export function onward({ round, moves }, title) {
  return h("section.box", {}, h("h2", {}, title || `Where to go for round ${round}`),
    h("ul.moves", {}, moves.map(([name, where]) => h("li", {}, h("b", {}, name), `: ${where}`))));
}
