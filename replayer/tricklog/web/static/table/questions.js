// The kinds of question. Each is a title, and a body that is given a function to answer with.

import { button, h } from "../dom.js";

export const sideName = (side) => side.join(" & ");
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

// Half the width of a phone would break a long name in two.
export const widthFor = (labels) => (labels.some((label) => /\S{10}/.test(label)) ? ".one.short" : "");

export function picks(kind, options, answer) {
  const one = ({ label, value, note }) => button("", [label, note && h("small", {}, note)], () => answer(value));
  return h(`div.picks${kind || widthFor(options.map(({ label }) => label))}`, {}, options.map(one));
}

export function pick(title, options, kind = "") {
  return { title, body: (answer) => picks(kind, options, answer) };
}

export function pickName(title, names, more = []) {
  return pick(title, [...names.map((name) => ({ label: name, value: name })), ...more]);
}

export function pickCount(title, most) {
  return pick(title, Array.from({ length: most + 1 }, (_, count) => ({ label: count, value: count })), ".numbers");
}

// A phone's number pad has no minus, so each number has a button for it.
export function askNumbers(title, labels, signed) {
  function body(answer, notes) {
    const row = (label, index) => {
      const box = h("input", { inputmode: "numeric", autocomplete: "off", required: true, pattern: "-?[0-9]{1,5}" });
      const set = (value) => notes.set(index, (box.value = value));
      box.value = notes.get(index, "");
      box.addEventListener("input", () => set(box.value));
      const flip = () => set(box.value.startsWith("-") ? box.value.slice(1) : `-${box.value}`);
      return [h("label.field", {}, label, box), signed && button("", "Make it minus, or plus", flip)];
    };
    const onsubmit = (event) => {
      event.preventDefault();
      answer(labels.map((_, index) => Number(notes.get(index, ""))));
    };
    return h("form", { onsubmit }, labels.map(row), h("button.main.wide", {}, "Next"));
  }
  return { title, body };
}
