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
  const box = h("textarea", { rows: 3, maxlength: 5000 });
  const saved = (box.value = comments.join("\n\n"));
  const asked = saved.startsWith(QUESTION);
  // A question is the first paragraph, and the rest is told once it is answered.
  const parts = () => (box.value.startsWith(QUESTION) ? box.value.split(/\n\s*\n([^]*)/).slice(0, 2) : [box.value]);
  let sent = saved;
  const save = (newMark) => change({ ...here, do: "note", mark: newMark, words: (sent = box.value) === saved ? comments : parts() });
  const toggleQuestion = () => {
    const text = box.value.replace(QUESTION, "").trim();
    box.value = asked ? text : `${QUESTION} ${text}`;
    save(mark);
  };
  // What is typed is saved on leaving the box, so that stepping on never loses it.
  box.addEventListener("blur", () => box.value !== sent && save(mark));
  onbeforeunload = (event) => (box.isConnected && box.value !== saved ? event.preventDefault() : undefined);
  const isAChoice = frame.ref.length > 0;
  // A button beside the box saves what is typed with its own change, so it must not take the focus first.
  const keepFocus = { onmousedown: (event) => event.preventDefault() };
  return [
    isAChoice && h("div.marks", { ...keepFocus, role: "group", "aria-label": "Its mark" }, Object.entries(MARKS).map(([own, label]) =>
      button("", own, () => save(own === mark ? "" : own), { "aria-label": label, title: label, "aria-pressed": String(own === mark) }))),
    h("label.field", {}, isAChoice ? `Comment on ${frame.isEarly ? `“${frame.title}”` : "this card"}` : "Comment on the hand", box),
    h("div.buttons", keepFocus, button("", "Save the comment", () => save(mark)),
      isAChoice && button("", "Ask it as a question", toggleQuestion, { "aria-pressed": String(asked) })),
  ];
}
