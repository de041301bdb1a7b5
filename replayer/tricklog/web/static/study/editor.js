// The mark, the question and the comment at the moment on the table.
// Its elements are made once and then only updated, so drawing never replaces a field that is being typed in.

import { button, fill, h } from "../dom.js";
import { state } from "./state.js";
import { latest, saveAll, write } from "./unsaved.js";

const MARKS = {
  "!": "Good",
  "?": "A mistake",
  "!!": "Brilliant",
  "??": "A blunder",
  "!?": "Interesting",
  "?!": "Doubtful",
};

/**
 * @param {Part} part
 * @param {number} rows
 * @param {(note: Note) => import("../dom.js").Child} captionFor
 */
function textField(part, rows, captionFor) {
  const box = /** @type {HTMLTextAreaElement} */ (h("textarea", { rows }));
  const caption = h("span", {});
  const element = h("label.field", {}, caption, box);
  /** @type {Note | null} */
  let belongsTo = null;
  let beforeTheKey = "";

  box.addEventListener("input", () => {
    if (belongsTo) write(belongsTo, part, beforeTheKey, box.value);
    beforeTheKey = box.value;
  });
  box.addEventListener("blur", saveAll);

  /** @param {Note | null} note */
  function draw(note) {
    if (document.activeElement === box) return;
    const text = note && latest(note, part);
    belongsTo = note;
    beforeTheKey = text ?? "";
    if (box.value !== beforeTheKey) box.value = beforeTheKey;
    element.hidden = text === null;
    fill(caption, note && captionFor(note));
  }

  return { element, draw, focus: () => box.focus() };
}

/** @param {Note} note */
function commentCaption(note) {
  const isAnAnswer = latest(note, "question") !== null;
  return [
    `Comment on ${note.label}`,
    isAnAnswer && h("small", {}, "Explain the answer here. A reader sees it after choosing."),
  ];
}

export function noteEditor() {
  /** @type {Note | null} */
  let shown = null;
  const question = textField("question", 2, () => "The question");
  const comment = textField("comment", 3, commentCaption);

  /**
   * Set a part, or take it off if it is on.
   * @param {Part} part
   * @param {string} on
   * @param {string | null} off
   * @param {HTMLElement} pressed
   */
  function press(part, on, off, pressed) {
    if (!shown) return;
    write(shown, part, shown[part], pressed.getAttribute("aria-pressed") === "true" ? off : on);
    saveAll();
  }

  const marks = Object.entries(MARKS).map(([mark, label]) => {
    /** @type {HTMLElement} */
    const element = button("", mark, () => press("mark", mark, "", element), { "aria-label": label, title: label });
    return { mark, element };
  });
  const markButtons = marks.map(({ element }) => element);
  const markRow = h("div.marks", { role: "group", "aria-label": "Its mark" }, markButtons);
  /** @type {HTMLElement} */
  const ask = button("", "Ask it as a question", () => {
    press("question", "", null, ask);
    question.draw(shown);
    question.focus();
  });
  const saving = h("span.saving", {});
  const buttons = h("div.buttons", {}, button("", "Save the comment", saveAll), ask, saving);

  /** @param {Note | null} note Null where nothing can be annotated. */
  function draw(note) {
    shown = note;
    question.draw(note);
    comment.draw(note);
    markRow.hidden = !note?.moment.at.length;
    buttons.hidden = !note;
    if (!note) return;
    for (const { mark, element } of marks) element.setAttribute("aria-pressed", String(latest(note, "mark") === mark));
    const isAsked = latest(note, "question") !== null;
    ask.hidden = !note.can_be_asked && !isAsked;
    ask.setAttribute("aria-pressed", String(isAsked));
    fill(saving, state.unsaved.length > 0 && "Not saved yet");
  }

  return { element: h("div", {}, markRow, question.element, comment.element, buttons), draw };
}
