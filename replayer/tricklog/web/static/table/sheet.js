// The game so far: the totals, who sits where, and each hand with the way to change it.

import { button, h } from "../dom.js";
import { sideName } from "./questions.js";

export function totals(state) {
  return h(state.sides.length === 4 ? "div.totals.four" : "div.totals", { role: "group", "aria-label": "The totals" }, state.sides.map((side, index) => h("div", {}, sideName(side), h("b", {}, state.totals[index]))));
}

export function seats(players, dealer) {
  const seat = (name, index) => {
    const place = h(name === dealer ? "span.deals" : "span", {}, name);
    const angle = (2 * Math.PI * index) / players.length;
    place.style.setProperty("--x", -Math.sin(angle));
    place.style.setProperty("--y", Math.cos(angle));
    return place;
  };
  return h("div.baize", { role: "img", "aria-label": `Going round to the left: ${players.join(", ")}.` }, players.map(seat));
}

export function hands(state, begin) {
  const one = (hand) => h("li", {},
    h("b", {}, `Hand ${hand.number}.`), " ", (hand.story && hand.story.length ? hand.story : hand.words).map((words, index) => (hand.story && index ? h("p", {}, words) : `${words} `)),
    (hand.rulings || []).map((offered) => button(".ruling", [h("b", {}, `Score it ${offered.score}. `), `${offered.reason} ${offered.then}`],
      () => begin({ is: "ruling", hand: hand.number, heading: `A ruling on hand ${hand.number}.`, offered }))),
    h("div", {},
      (state.director || !hand.ruled) && button(".quiet", `Change hand ${hand.number}`, () => begin({ is: "change", hand: hand.number, heading: `Changing hand ${hand.number}.` })),
      state.director && button(".quiet", hand.rulings ? "Give another ruling" : "Rule on it", () => begin({ is: "ruling", hand: hand.number, heading: `A ruling on hand ${hand.number}.` }))));
  return state.hands.length > 0 && h("section.box", {}, h("h2", {}, "The hands"), h("ol.hand-list", {}, state.hands.map(one)));
}

export function otherActions(state, begin, signal, recordByCard) {
  const last = state.hands[state.hands.length - 1];
  const simple = (label, words, entry) => button(".wide", label, () => begin({ is: "simple", heading: "", verb: label, words, ...entry }));
  const undo = state.stopped ? (last ? "Play on after all" : "Take back the result") : state.misdealt ? "Take back the misdeal" : last && `Take back hand ${last.number}`;
  const isWanted = state.signals && (state.signals.calling || state.signals.disputed);
  return [
    state.signals && !state.director && !state.signals.calling && button(".wide", "Call the director", () => signal("call")),
    isWanted && (state.director || !state.signals.disputed) && button(".wide", state.director ? "It is dealt with" : "We no longer need the director", () => signal("answered")),
    h("details", {}, h("summary", {}, "More"),
      state.wanted && recordByCard && button(".wide", "Record card by card", recordByCard),
      undo && (last || state.misdealt || state.director) && simple(undo, state.stopped ? "The game will no longer be over." : "It will be as if it had not been entered.", { undo: true }),
      last && !state.over && state.hands.every((hand) => hand.score) && simple("Stop the game here", "The game will end with the totals as they are, as when time is called.", { lines: [`Final: ${state.totals.join(" ")}`] }),
      state.rules.length > 0 && [h("h3", {}, "Our house rules"), state.rules.map((rule) => h("p", {}, rule))]),
  ];
}
