// A table's page. The laptop says how the game stands and what may be entered, and this only shows it.

import { tick } from "../clock.js";
import { byId, fill, h } from "../dom.js";
import { ask } from "../link.js";
import { follow } from "../live.js";
import { stored } from "../stored.js";
import { flowOf } from "./flows.js";
import * as byCard from "./by-card.js";
import * as news from "./news.js";
import * as outbox from "./outbox.js";
import * as sheet from "./sheet.js";
import * as steps from "./steps.js";

const playedIn = stored("played", null);
let state = null;
let trouble = null;
let answers = 0; // to this page's own requests, which are newer than any look that was under way
let shownStep = null;

async function look(query = "") {
  const before = answers;
  const { status, data } = await ask(`${location.pathname}/state?${query}${byCard.isOn() ? "&cards" : ""}`);
  if (answers !== before) return look(query);
  if (status === 200 && (byCard.isOn() || JSON.stringify(data) !== JSON.stringify(state))) show(data);
  else if (status !== 200 && data.error) fill(byId("news"), h("p.banner.bad", { role: "alert" }, data.error));
}

async function signal(name) {
  const { status, data } = await ask(`${location.pathname}/signals`, { signal: name, version: state.version });
  answers += 1;
  trouble = status === 200 ? null : data.error || "That did not reach the laptop. Try again, or wave to the director.";
  show("version" in data ? data : state, true);
}

// The next hand, counting any that are waiting to be sent.
function nextHand() {
  const { wanted, players } = state;
  const queued = outbox.waiting().filter((entry) => entry.is === "hand" && !entry.misdeal).length;
  if (!wanted || (wanted.of && queued && wanted.hand + queued > wanted.of)) return null;
  const hand = wanted.hand + queued;
  const deals = players[(players.indexOf(wanted.dealer) + queued) % players.length];
  const pass = wanted.passing && !queued ? ` ${wanted.passing}.` : "";
  const dealer = wanted.name_dealer && !outbox.waiting().length ? deals : null;
  return { is: "hand", hand, deals, dealer, heading: `Hand ${hand}${wanted.of && hand <= wanted.of ? ` of ${wanted.of}` : ""}. ${deals} deals.${pass}` };
}

function begin(task) {
  steps.begin({ ...task, version: state.version, game: news.gameOf(state) });
  show(state, true);
}

function save(entry) {
  steps.abandon();
  outbox.add(entry);
  scrollTo(0, 0);
}

function tappedIn(latest, words) {
  answers += 1;
  trouble = words;
  show(latest, true);
}

function recordByCard() {
  byCard.turn(true);
  look().then(() => scrollTo(0, 0));
}

function showStep(wasTapped) {
  const [first] = outbox.waiting();
  const task = steps.underWay() || (state.record && nextHand());
  const isBusy = Boolean(first && (first.refused || !first.tried));
  // Drawing a question again would take the keyboard from whoever is typing, so other news leaves it alone.
  const shown = task ? [task.is, task.heading, task.answers || [], task.version || state.version] : [state.version, state.confirmed, state.signals, state.onward, !first];
  const key = JSON.stringify([shown, isBusy, steps.underWay() ? null : state.asked]);
  if (key === shownStep && !wasTapped) return;
  shownStep = key;
  const element = byId("step");
  if (isBusy || !state.record) fill(element, state.idle && h("p.banner", {}, state.idle));
  else if (byCard.isOn() && state.asked && !steps.underWay()) fill(element, byCard.question(state, tappedIn));
  else if (task) steps.showStep(element, { version: state.version, game: news.gameOf(state), ...task }, flowOf(state), { changed: () => show(state, true), save });
  else if (state.over) fill(element, state.onward && state.confirmed && news.onward(state.onward), news.result(state, signal), state.onward && !state.confirmed && news.onward(state.onward));
  else fill(element, !first && h("p.banner.warn", {}, state.director ? "The game cannot finish until you have ruled on the hand in doubt." : "The game cannot finish until the director has ruled."));
  const heading = wasTapped && element.querySelector("h2");
  if (heading) {
    heading.focus({ preventScroll: true });
    if (steps.underWay()) scrollTo(0, 0);
  }
}

function show(latest, wasTapped) {
  state = latest || state;
  if (!state) return;
  if (steps.underWay() && steps.underWay().game !== news.gameOf(state)) steps.abandon();
  const isAnswering = Boolean(steps.underWay() && (steps.underWay().answers.length || steps.underWay().is !== "hand"));
  const next = state.record && nextHand();
  const isNew = state.record && !state.hands.length && !state.over;
  const { calling, disputed } = state.signals || {};
  document.title = fill(byId("place"), state.table ? `Table ${state.table}${state.round ? ` · Round ${state.round}` : ""}` : state.game).textContent;
  byId("clock").dataset.ends = (!state.over && state.clock_ends) || "";
  tick();
  if (state.hands.length) playedIn.set([state.night, state.round].join());
  // Whoever kept the score here last round needs to know where to go, before anything else.
  const mustMove = state.onward && !state.hands.length && !state.director && playedIn.get() === [state.night, state.round - 1].join();
  fill(byId("totals"), mustMove && !isAnswering && news.onward(state.onward), state.record && !isAnswering && (isNew ? sheet.seats(state.players, next && next.deals) : sheet.totals(state)));
  fill(byId("news"),
    trouble && h("p.banner.bad", { role: "alert" }, trouble),
    news.unsaved(state),
    (calling || disputed) && h("p.banner.warn", {}, state.director ? (calling ? "This table is calling you." : "This table disputes its result.") : "The director has been called."),
    !isAnswering && !outbox.waiting().length && !state.confirmed && news.lastHand(state));
  // A director has come for the hand in doubt, not for the next one.
  document.querySelector("main").classList.toggle("rule-first", state.director && !isAnswering && state.hands.some((hand) => hand.in_doubt));
  showStep(wasTapped);
  fill(byId("sheet"), !isAnswering && [
    state.onward && !state.over && !state.director && !mustMove && news.onward(state.onward, state.record && "If you were at this table last round"),
    state.record && [sheet.hands(state, begin), sheet.otherActions(state, begin, signal, !byCard.isOn() && recordByCard)],
  ]);
}

look().then(() => {
  outbox.start((latest) => {
    answers += 1;
    show(latest, false);
  });
  follow(`${location.pathname}/events`, () => look("told"));
});
