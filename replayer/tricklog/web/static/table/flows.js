// What a table can set out to do, each as the questions that lead to one entry.

import { button, h } from "../dom.js";
import * as fiveHundred from "./five-hundred.js";
import * as hearts from "./hearts.js";
import { askNumbers, pick, pickName, sideName } from "./questions.js";

const SOMETHING_ELSE = { somethingElse: true };

export function flowOf(state) {
  return function* (task, say) {
    if (task.is === "hand" || task.is === "change") return yield* hand(state, task, say);
    if (task.is === "ruling") return yield* ruling(state, task, say);
    say(task.words);
    return { verb: task.verb };
  };
}

function* hand(state, task, say) {
  const game = state.offer.bids ? fiveHundred : hearts;
  const heading = [`Hand ${task.hand}`, ...(task.dealer ? [`Dealer: ${task.dealer}`] : [])];
  const more = [];
  for (;;) {
    const answer = yield withSomethingElse(game.firstQuestion(state));
    const what = answer.somethingElse && (yield whatElse(state, task));
    if (what === "misdeal") {
      say("It was a misdeal. Nobody scores, and the same dealer deals again.");
      return { lines: [...heading, "Misdeal"], misdeal: true };
    }
    if (what === "score") return { lines: [...heading, ...more, `Score: ${yield* scores(state, "What did each side score?", say)}`] };
    if (what === "passed") return { lines: [...heading, ...(yield* fiveHundred.allPassed(state, say)), ...more] };
    if (!what) return { lines: [...heading, ...(yield* game.lines(state, answer, say)), ...more] };
    more.push(yield* mishap(state, what, say));
  }
}

function withSomethingElse(question) {
  const body = (answer, notes) => [question.body(answer, notes), button(".wide", "Something else happened", () => answer(SOMETHING_ELSE))];
  return { ...question, body };
}

function whatElse(state, task) {
  const options = [
    state.offer.bids && { value: "passed", label: "All passed", note: "or nobody’s bid counts" },
    task.is === "hand" && { value: "misdeal", label: "A misdeal" },
    { value: "renege", label: "A renege", note: "someone did not follow suit, and could have" },
    { value: "claim", label: "A claim", note: "someone laid down their cards" },
    { value: "penalty", label: "A penalty" },
    { value: "score", label: "We know only the score" },
  ];
  return pick("What happened?", options.filter(Boolean), ".one");
}

// The hand is then entered as usual, with this line in it.
function* mishap(state, what, say) {
  const who = yield pickName({ renege: "Who reneged?", claim: "Who claimed?", penalty: "Who has the penalty?" }[what], state.players);
  if (what === "renege") {
    say(`${who} reneged.`);
    return `Revoke: ${who}`;
  }
  if (what === "claim") {
    say(`${who} claimed, and the rest are counted as the table agreed.`);
    return `{${who.replace(/\\/g, "")} claimed.}`;
  }
  const [points] = yield askNumbers("How many points?", [`The penalty for ${who}`], false);
  say(`${who} has a penalty of ${points}.`);
  return `Penalty ${who}: ${points}`;
}

function* scores(state, title, say) {
  const names = state.sides.map(sideName);
  const row = yield askNumbers(title, names, true);
  say(`${names.map((name, side) => `${name} ${row[side]}`).join(", ")}.`);
  return row.join(" ");
}

function* ruling(state, task, say) {
  const offered = task.offered;
  if (offered) say(`${offered.score}. ${offered.reason} ${offered.then}`);
  const row = offered ? offered.row : yield* scores(state, "What is your ruling?", say);
  const reason = offered ? offered.reason : yield { title: "Why, for the record?", body: askReason };
  if (!offered) say(reason);
  const comment = reason ? ` {${reason.replace(/\s+/g, " ").replace(/[{}\\]/g, "\\$&")}}` : "";
  return { lines: [`Hand ${task.hand}`, `Ruling: ${row}${comment}`], verb: "Give this ruling" };
}

function askReason(answer, notes) {
  const box = h("input", { value: notes.get("reason", ""), maxlength: 300, oninput: () => notes.set("reason", box.value) });
  const onsubmit = (event) => {
    event.preventDefault();
    answer(box.value.trim());
  };
  return h("form", { onsubmit }, h("label.field", {}, "The reason, if you want to give one", box), h("button.main.wide", {}, "Next"));
}
