// A hand of Hearts: each side's hearts, and who took each other card that counts.

import { button, fill, h } from "../dom.js";
import { counted, pick, sideName, widthFor } from "./questions.js";

const sum = (counts) => counts.reduce((total, count) => total + count, 0);

export function firstQuestion(state) {
  const { hearts, hearts_by_rank: byRank, spades, moon } = state.offer;
  const names = state.sides.map(sideName);

  function body(answer, notes) {
    const takers = () => spades.map((card) => notes.get(card.shown, null));
    const { rows, next, done } = counters(names, hearts, byRank ? "points in hearts" : "hearts", notes, (counts) => answer({ counts, takers: takers() }),
      () => spades.filter((card) => notes.get(card.shown, null) === null).map((card) => `Say who took ${card.shown}.`)[0]);
    const shoot = (side) => answer({ counts: names.map((_, own) => (own === side ? hearts : 0)), takers: spades.map(() => side) });
    return h("div", {},
      rows,
      spades.map((card) => whoTook(card.shown, names, notes, done)),
      next,
      moon && [h("h3", {}, "Or did someone shoot the moon?"), h(`div.picks.short${widthFor(names)}`, { role: "group", "aria-label": "Who shot the moon" },
        names.map((name, side) => button("", [name, h("small", {}, "shot the moon")], () => shoot(side), { "aria-label": `${name} shot the moon` })))]);
  }
  return { title: byRank ? "What did each take in hearts?" : "How many hearts did each take?", body };
}

export function* lines(state, { counts, takers }, say) {
  const { offer } = state;
  const names = state.sides.map(sideName);
  const taken = (side) => offer.spades.filter((_, card) => takers[card] === side);
  const points = counts.map((count, side) => count + sum(taken(side).map((card) => card.points)));
  const shooter = offer.moon ? points.indexOf(sum(points)) : -1;
  names.forEach((name, side) => {
    const hearts = offer.hearts_by_rank ? `${counts[side]} in hearts` : counted(counts[side], "heart");
    const cards = [...(counts[side] ? [hearts] : []), ...taken(side).map((card) => card.shown)];
    if (cards.length) say(side === shooter ? `${name} shot the moon.` : `${name} took ${cards.join(" and ")}.`);
  });
  const found = [`Points: ${points.join(" ")}`];
  if (offer.jack) {
    const side = yield pick(`Who took ${offer.jack}?`, names.map((label, value) => ({ label, value })));
    say(`${names[side]} took ${offer.jack}.`);
    found.push(`Jack: ${state.sides[side][0]}`);
  }
  if (shooter < 0 ? offer.count_tricks : offer.moon.tricks) {
    const body = (answer, notes) => {
      const { rows, next } = counters(names, offer.tricks, "tricks", notes, answer, () => null);
      return [rows, next];
    };
    const tricks = yield { title: "How many tricks did each take?", body };
    say(`Tricks: ${names.map((name, side) => `${name} ${tricks[side]}`).join(", ")}.`);
    found.push(`Tricks: ${tricks.join(" ")}`);
  }
  if (shooter >= 0 && offer.moon.choice) {
    const ways = { add: "Add it to the others’ scores", subtract: "Take it off their own" };
    const way = yield pick(`What does ${names[shooter]} choose?`, Object.entries(ways).map(([value, label]) => ({ label, value })), ".one");
    say(way === "add" ? "It is added to the others." : "It is taken off.");
    found.push(`Moon: ${way}`);
  }
  return found;
}

function whoTook(card, names, notes, changed) {
  const choose = (side) => {
    notes.set(card, side);
    buttons.forEach((own, index) => own.setAttribute("aria-pressed", index === side));
    changed();
  };
  const buttons = names.map((name, side) => button("", name, () => choose(side), { "aria-pressed": String(notes.get(card, null) === side) }));
  return [h("h3", {}, `Who took ${card}?`), h(`div.picks.short${widthFor(names)}`, { role: "group", "aria-label": `Who took ${card}` }, buttons)];
}

// A count for each side. They cannot be sent on until they add up, and `lacking` has nothing more to ask.
function counters(names, whole, things, notes, answer, lacking) {
  const counts = () => names.map((_, side) => notes.get(side, 0));
  const status = h("p", { role: "status" });
  const next = button(".main.wide", "Next", () => answer(counts()));
  const boxes = names.map((name, side) => h("input", {
    inputmode: "numeric", autocomplete: "off", "aria-label": `${name}’s ${things}`, value: counts()[side],
    onfocus: (event) => event.target.select(),
    oninput: (event) => { notes.set(side, parseInt(event.target.value.replace(/\D/g, ""), 10) || 0); done(); },
  }));

  function done() {
    const left = whole - sum(counts());
    const trouble = left > 0 ? `${left} of the ${whole} ${things} still to count.` : left < 0 ? `That is ${-left} too many: there are ${whole}.` : lacking();
    fill(status, trouble || "It adds up.");
    next.disabled = Boolean(trouble);
  }
  const change = (side, by) => {
    notes.set(side, Math.max(0, Math.min(whole, counts()[side] + by)));
    boxes[side].value = counts()[side];
    done();
  };
  const rows = names.map((name, side) => h("div.counter", {}, h("b", {}, name),
    button("", "−", () => change(side, -1), { "aria-label": `One fewer for ${name}` }),
    boxes[side],
    button("", "+", () => change(side, 1), { "aria-label": `One more for ${name}` }),
    button(".rest", "Rest", () => change(side, whole - sum(counts())), { "aria-label": `${name} took the rest` })));
  done();
  return { rows, next: [status, next], done };
}
