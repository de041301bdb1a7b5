// A hand of Five Hundred: the bidder, the bid and the tricks.

import { h } from "../dom.js";
import { counted, pickCount, pickName, picks, sideName } from "./questions.js";

export function firstQuestion(state) {
  return pickName("Who won the bidding?", state.wanted ? state.wanted.may_bid : state.players);
}

export function* lines(state, bidder, say) {
  const bid = state.offer.bids[yield askBid(bidder, state.offer.bids)];
  say(`${bidder} bid ${bid.shown}.`);
  const others = state.players.filter((name) => name !== bidder);
  const partner = bid.partner && (yield pickName(`Who was ${bidder}’s partner?`, others, [{ label: "No partner", value: null }]));
  if (bid.partner) say(partner ? `${partner} was the partner.` : "There was no partner.");
  const contract = [`Contract ${partner ? `${bidder} & ${partner}` : bidder}: ${bid.call}`, ...(bid.partner && !partner ? ["Call: none"] : [])];

  const own = state.sides.findIndex((side) => side.includes(bidder));
  if (bid.every_count) return [...contract, yield* everyCount(state, own, bid.may_stop, say)];
  const takers = bid.own_tricks ? bidder : sideName(partner ? [bidder, partner] : state.sides[own]);
  const count = yield pickCount(`How many tricks did ${takers} take?`, state.offer.tricks);
  say(`${takers} took ${counted(count, "trick")}.`);
  return [...contract, `Tricks: ${count}`];
}

export function* allPassed(state, say) {
  say("All passed.");
  return ["Contract: none", ...(state.offer.passed_hand_is_played ? [yield* everyCount(state, 0, false, say)] : [])];
}

function askBid(bidder, bids) {
  const options = (keep) => bids.map((bid, index) => ({ label: bid.shown, note: bid.value, value: index, bid })).filter(keep);
  const body = (answer) => h("div", {}, picks(".bids", options(({ bid }) => bid.level), answer), picks("", options(({ bid }) => !bid.level), answer));
  return { title: `What did ${bidder} bid?`, body };
}

// The bidders come first. The last side has the rest, unless play stopped when the bid was lost.
function* everyCount(state, first, mayStop, say) {
  const counts = state.sides.map(() => 0);
  let left = state.offer.tricks;
  for (let turn = 0; turn < counts.length; turn++) {
    const side = (first + turn) % counts.length;
    const name = sideName(state.sides[side]);
    const hasTheRest = !left || (turn === counts.length - 1 && !(mayStop && counts[first]));
    counts[side] = hasTheRest ? left : yield pickCount(`How many tricks did ${name} take${state.sides.length === 5 ? ", counting nobody else’s" : ""}?`, left);
    left -= counts[side];
    say(`${name} took ${turn ? counts[side] : counted(counts[side], "trick")}.`);
  }
  return `Tricks: ${counts.join(" ")}`;
}
