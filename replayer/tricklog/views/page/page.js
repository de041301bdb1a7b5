"use strict";
// The card table. It knows no rule and no secret: steps.py has worked out who holds what, who wins and who sees what.

const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack" };
// Clockwise from the near side, by the number of players.
const LEFT = "left1 / left1 / left2 / left2", RIGHT = "right1 / right1 / right2 / right2";
const PLACES = {
  3: ["bottom", LEFT, RIGHT],
  4: ["bottom", LEFT, "top", RIGHT],
  5: ["bottom", "left2", "left1", "right1", "right2"],
  6: ["bottom", "left2", "left1", "top", "right1", "right2"],
};

const viewer = document.getElementById("viewer").content.firstElementChild;
const part = (selector) => viewer.querySelector(selector);
const games = new Map();
let at = null; // { id, hands, hand, frame }
let eyes = null; // the seat whose view is shown, or null for all cards

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

const words = (text) => text.split(/([♥♦])/).map((piece, i) => (i % 2 ? make("i", "", piece) : piece));
const paragraph = (className, text) => make("p", className, ...words(text));
const cardsOf = (text) => text.split(" ").filter(Boolean);
const shown = (card) => card.replace(/[SHDC]$/, (suit) => SUITS[suit][0]);
const counted = (count, thing) => `${count}\u00a0${thing}${count === 1 ? "" : "s"}`;

function spoken(card) {
  const suit = SUITS[card.at(-1)]?.[1], rank = card.slice(0, -1);
  if (card.startsWith("Jk")) return suit ? `joker, naming ${suit}` : "joker";
  if (rank === "x") return suit ? `one of the ${suit}` : "a card not known";
  return `${RANKS[rank] ?? rank} of ${suit}`;
}

function cardNode(card) {
  const suit = card.at(-1), symbol = SUITS[suit] ? SUITS[suit][0] + "\ufe0e" : "";
  const node =
    card === "xx" ? make("span", "card back")
    : card.startsWith("Jk") ? make("span", "card joker", `Jk\n${symbol || "★"}`)
    : make("span", `card ${suit}`, `${card.slice(0, -1).replace("x", "?")}\n${symbol}`);
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", spoken(card));
  return node;
}

// The hand as the chosen seat saw it.
function seen(hand) {
  const view = hand.views[eyes];
  if (!view) return hand;
  const steps = Array.from({ length: view.length }, (_, ply) => view.steps[ply] ?? hand.steps[ply]);
  return (view.whole ??= { ...hand, ...view, steps, frames: null });
}

// A frame is the table at one moment. Frames are linked both ways, and each has an address.
function framesOf(hand) {
  if (hand.frames) return hand.frames;
  hand.frames = new Map();
  const blank = { trick: [], number: 0, count: hand.names.map(() => 0), lines: [], more: {} };
  let last = { ...blank, address: "", held: hand.dealt, title: hand.dealt.length ? "The deal" : "No cards are recorded" };
  hand.frames.set("", last);
  if (hand.steps.length && String(hand.held) !== String(hand.dealt)) {
    last = last.next = { ...blank, address: "-play", held: hand.held, title: "Play begins", previous: last };
    hand.frames.set("-play", last);
  }
  last.next = addLine(hand, hand.steps, last, null);
  return hand.frames;
}

function without(cards, card) {
  const place = cards.indexOf(cards.includes(card) ? card : "xx");
  return cards.filter((_, index) => index !== place).join(" ");
}

function addLine(hand, steps, start, branch) {
  let previous = start, first;
  steps.forEach(([seat, card, more = {}], index) => {
    const trick = [...("trick" in more ? [] : previous.trick), { seat, card, mark: more.mark }];
    const number = more.trick ?? previous.number;
    const held = more.held ?? previous.held.map((text, s) => (s === seat ? without(cardsOf(text), card.split("=")[0]) : text));
    let address = branch ? `${branch.address}.${index + 1}` : `-t${number}` + ("winner" in more ? "" : `-c${trick.length}`);
    while (hand.frames.has(address)) address += "_";
    const frame = { address, previous, trick, number, held, more, count: more.count ?? previous.count, origin: branch?.origin };
    hand.frames.set(address, frame);
    frame.lines = (more.lines ?? []).map((line, n) => addLine(hand, line, previous, { address: `${address}-v${n + 1}`, origin: frame }));
    if (index) previous.next = frame;
    first ??= frame;
    previous = frame;
  });
  return first;
}

function frameAt(hand, address) {
  const frames = framesOf(seen(hand));
  return frames.get(address) ?? frames.get(address?.replace(/-v.*/, "")) ?? frames.get("");
}

function drawTable(hand, frame) {
  const size = hand.names.length, near = eyes ?? 0;
  const turn = frame.next?.trick.at(-1)?.seat;
  const seats = hand.names.map((name, seat) => {
    const held = cardsOf(frame.held[seat] ?? ""), cards = held.map(cardNode);
    const holding = make("div", "cards", ...cards);
    if (held.length && held.every((card) => card === "xx")) {
      holding.setAttribute("role", "img");
      holding.setAttribute("aria-label", `${cards.length} cards face down`);
    }
    const out = hand.out.includes(seat);
    const roles = [seat === hand.dealer && "dealer", seat === hand.declarer && "declarer", out && "sits out"];
    if (hand.steps.length) roles.push(counted(frame.count[hand.columns[seat]], hand.counting));
    const label = make("b", "", name, seat === turn && make("span", "spoken", ", to play"));
    const node = make("div", `seat${seat === turn ? " turn" : ""}${out ? " out" : ""}`, label, holding, make("small", "", roles.filter(Boolean).join(" · ")));
    const place = PLACES[size][(seat - near + size) % size];
    node.style.gridArea = place;
    node.classList.toggle("side", !["top", "bottom"].includes(place));
    return node;
  });
  const played = frame.trick.map(({ seat, card, mark }, place) => {
    const node = cardNode(card), angle = (2 * Math.PI * ((seat ?? place) - near)) / size;
    node.style.setProperty("--x", -Math.sin(angle).toFixed(2));
    node.style.setProperty("--y", Math.cos(angle).toFixed(2));
    node.classList.toggle("won", seat !== null && seat === frame.more.winner);
    node.classList.toggle("new", place === frame.trick.length - 1);
    node.setAttribute("aria-label", `${hand.names[seat] ?? "Somebody"} played ${spoken(card)}`);
    if (mark) node.append(make("sup", "", mark));
    return node;
  });
  part(".felt").replaceChildren(...seats, make("div", "middle", frame.title, ...played));
  part(".felt").classList.toggle("aside-line", Boolean(frame.origin));
}

const noteNodes = (notes = []) => notes.map(([className, text]) => paragraph(className, text));

function drawStory(hand, frame) {
  const { winner, events } = frame.more;
  // What is said of a card stays while its trick is on the table, so stepping by tricks misses nothing.
  const inTrick = [];
  for (let other = frame; inTrick.length < frame.trick.length; other = other.previous) inTrick.unshift(other);
  const last = frame.trick.at(-1), first = !frame.previous;
  const told = [make("h3", "", last ? `Hand ${hand.number}, trick ${frame.number}${frame.origin ? " (variation)" : ""}` : hand.title)];
  if (last) {
    const result = winner === undefined ? "" : winner < 0 ? " It is not known who takes it." : ` ${hand.names[winner]} takes it.`;
    const verb = frame.trick.length > 1 ? "plays" : "leads";
    told.push(paragraph("", `${hand.names[last.seat] ?? "Somebody"} ${verb} ${shown(last.card)}${last.mark ?? "."}${result}`));
  }
  if (events) told.push(paragraph("aside", events));
  if (first) told.push(...noteNodes(hand.opening));
  for (const { more } of inTrick) told.push(...noteNodes(more.notes));
  if (!frame.next && !frame.origin) told.push(...noteNodes(hand.closing));
  part(".told").replaceChildren(...told);

  const jump = (label, target) => Object.assign(make("button", "", ...words(label)), { onclick: () => go(target, true) });
  const lines = inTrick.flatMap((other) => other.lines).map((line) => jump(`Variation: ${shown(line.trick.at(-1).card)} instead of ${shown(line.origin.trick.at(-1).card)}`, line));
  if (frame.origin) lines.push(jump(frame.origin.origin ? "Leave this variation" : "Back to the game", frame.origin));
  part(".lines").replaceChildren(...lines);
}

function drawFacts(hand) {
  const list = hand.facts.flatMap(([name, text]) => [make("dt", "", name), make("dd", "", ...words(text))]);
  part(".facts").replaceChildren(paragraph("aside", hand.title), make("dl", "", ...list));
}

function byTrick(frame, way) {
  let found = frame[way];
  while (found?.[way] && found.trick.length && !("winner" in found.more)) found = found[way];
  return found;
}

function targets() {
  const { hands, hand, frame } = at, beside = (step) => hands[hands.indexOf(hand) + step];
  return {
    "hand-back": beside(-1), "trick-back": byTrick(frame, "previous"), back: frame.previous,
    "hand-on": beside(1), "trick-on": byTrick(frame, "next"), on: frame.next,
  };
}

function draw() {
  const { id, hands, frame } = at, hand = seen(at.hand);
  part("[data-choose=hand]").replaceChildren(...hands.map((other) => new Option(other.title.slice(5).replace(/ · dealer .*/, ""), other.id, false, other === at.hand)));
  part("[data-choose=viewer]").replaceChildren(new Option("All cards", ""), ...hand.names.map((name, seat) => new Option(name, seat, false, seat === eyes)));
  drawTable(hand, frame);
  drawStory(hand, frame);
  drawFacts(hand);
  const open = targets();
  for (const button of viewer.querySelectorAll("[data-go]")) button.setAttribute("aria-disabled", !open[button.dataset.go]);
  part("[data-link]").href = `#${id}-${hand.id}${frame.address}`;
}

// The target is a frame or a hand. A button that is about to vanish hands the focus on.
function go(target, refocus) {
  if (!target) return;
  Object.assign(at, target.steps ? { hand: target, frame: framesOf(seen(target)).get("") } : { frame: target });
  draw();
  if (refocus) part(".main").focus({ preventScroll: true });
  try {
    history.replaceState(null, "", part("[data-link]").hash);
  } catch {
    // Some viewers of attachments forbid it, and the link below the table still works.
  }
}

function follow(event) {
  const [, id, handId, address] = location.hash.match(/^#(g\d+)(?:-(h[\d_]+)(.*))?$/) ?? [];
  const section = document.getElementById(id) ?? document.querySelector(".sheet");
  if (!section) return;
  for (const sheet of document.querySelectorAll(".sheet")) sheet.classList.toggle("current", sheet === section);
  const data = section.querySelector("script");
  if (data && !games.has(section)) games.set(section, JSON.parse(data.textContent));
  const hands = games.get(section) ?? [];
  at = null;
  if (hands.length) {
    const hand = hands.find((other) => other.id === handId) ?? hands[0];
    if (eyes >= hand.names.length) eyes = null;
    at = { id: section.id, hands, hand, frame: frameAt(hand, address) };
    data.before(viewer);
    draw();
  }
  if (event) section.querySelector("h2")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

viewer.addEventListener("click", (event) => go(targets()[event.target.closest("[data-go]")?.dataset.go]));
part("[data-choose=hand]").onchange = (event) => go(at.hands.find((hand) => hand.id === event.target.value));
part("[data-choose=viewer]").onchange = (event) => {
  eyes = event.target.value === "" ? null : Number(event.target.value);
  at.frame = frameAt(at.hand, at.frame.address);
  draw();
};

let touched = null;
part(".felt").onpointerdown = (event) => (touched = event.clientX);
part(".felt").onpointerup = (event) => {
  // A tap or a swipe to the left plays the next card, and a swipe to the right takes one back.
  if (touched !== null && event.pointerType !== "mouse") go(targets()[event.clientX - touched > 40 ? "back" : "on"]);
  touched = null;
};

document.addEventListener("keydown", (event) => {
  if (!at || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("select, .scroll")) return;
  const trick = event.shiftKey ? "trick-" : "";
  const name = { ArrowRight: `${trick}on`, ArrowLeft: `${trick}back`, PageDown: "hand-on", PageUp: "hand-back" }[event.key];
  const target = event.key === "Escape" ? at.frame.origin : targets()[name];
  if (target) event.preventDefault();
  go(target);
});
for (const button of document.querySelectorAll(".unfold")) {
  button.onclick = () => button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false");
}
addEventListener("hashchange", follow);
follow();
