// Marks, comments and variations at the moment on the table.

import { button, h } from "../dom.js";
import { chooser } from "../tapping.js";

const MARKS = { "!": "Good", "?": "A mistake", "!!": "Brilliant", "??": "A blunder", "!?": "Interesting", "?!": "Doubtful" };
const QUESTION = "Question:";

export function tools(at, change, table) {
  const { index, frame } = at;
  const here = { hand: index, at: frame.ref };
  return [trying(at, here, change, table), frame.own && noting(frame, here, change)];
}

function trying(at, here, change, table) {
  const { frame, eyes } = at;
  const early = frame.next && frame.next.more.choice;
  const offer = early || frame.offer;
  const removable = frame.origin || (frame.more.choice && frame.more.choice.varied);
  const answer = (words) => (early ? change({ ...here, do: "choice", at: frame.next.ref, words, then: frame.next.ref }) : table.play(at, words[0]));
  const back = frame.origin ? frame.previous.ref : frame.ref;
  return [
    offer && eyes === null && h("details", {}, h("summary", {}, offer.title), chooser({ groups: [offer.options], many: offer.many, exact: true }, answer)),
    removable && button("", frame.origin ? "Delete from this card on" : "Delete its variations", () => change({ ...here, do: "remove", then: back })),
  ];
}

function noting(frame, here, change) {
  const { mark = "", comments = [] } = frame.own;
  const asked = comments.find((own) => own.startsWith(QUESTION));
  const rest = comments.filter((own) => own !== asked);
  const box = h("textarea", { rows: 3, maxlength: 5000 });
  box.value = rest.join("\n\n");
  const save = (newMark, question) => change({
    ...here, do: "note", mark: newMark,
    words: [...(question ? [question] : []), ...(box.value === rest.join("\n\n") ? rest : [box.value])],
  });
  // What is typed is saved on leaving the box, so that stepping on never loses it.
  box.addEventListener("change", () => save(mark, asked));
  const isAChoice = frame.ref.length > 0;
  return [
    isAChoice && h("div.marks", { role: "group", "aria-label": "Its mark" }, Object.entries(MARKS).map(([own, label]) =>
      button("", own, () => save(own === mark ? "" : own, asked), { "aria-label": label, title: label, "aria-pressed": String(own === mark) }))),
    h("label.field", {}, isAChoice ? "Comment" : "Comment on the hand", box),
    h("div.buttons", {}, button("", "Save the comment", () => {}),
      isAChoice && button("", "Ask it as a question", () => save(mark, asked ? null : QUESTION), { "aria-pressed": String(Boolean(asked)) })),
  ];
}
