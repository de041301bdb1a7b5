// Choosing cards, calls or names from what the laptop offers.

import { button, fill, h } from "./dom.js";

const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const isCard = (value) => /^(1[0-3]|[2-9JQKA])[SHDC]$/.test(value);

function labelOf({ value, label }) {
  if (label) return label;
  if (isCard(value)) return value.slice(0, -1) + SIGNS[value.slice(-1)];
  return { xx: "Not known", Jk: "Joker", ...SIGNS }[value] || value.replace(/^Jk=(.)$/, (_, suit) => `Joker for ${SIGNS[suit]}`);
}

// One of each group is chosen; or up to `many` of the one group, and exactly so many if `exact`.
export function chooser({ groups, many, exact, others = [] }, answer) {
  const chosen = groups.map(() => []);
  const count = h("span");
  const done = button(".main.wide", count, () => answer(chosen[0]));

  function refresh() {
    done.disabled = exact ? chosen[0].length !== many : !chosen[0].length || chosen[0].length > many;
    fill(count, chosen[0].length === many || exact ? `Done: ${chosen[0].length} of ${many}` : `${chosen[0].length} of ${many}. The rest are not known`);
  }

  function tap(index, value, pressed) {
    const isOn = !chosen[index].includes(value);
    if (!many) for (const own of pressed.closest(".choices-of").querySelectorAll("button")) own.setAttribute("aria-pressed", false);
    pressed.setAttribute("aria-pressed", isOn);
    chosen[index] = [...(many ? chosen[index].filter((own) => own !== value) : []), ...(isOn ? [value] : [])];
    if (many) refresh();
    else if (chosen.every((own) => own.length)) answer(chosen.flat());
  }

  const group = (options, index) => {
    const rows = new Map();
    for (const option of options) {
      const row = option.label ? "" : isCard(option.value) ? option.value.slice(-1) : "other";
      const one = button("", labelOf(option), () => tap(index, option.value, one), { "aria-pressed": "false" });
      rows.set(row, [...(rows.get(row) || []), one]);
    }
    return h("div.choices-of", {}, [...rows.values()].map((row) => h("div", {}, row)));
  };
  refresh();
  return [groups.map(group), many > 0 ? done : null, h("div.buttons", {}, others.map((own) => button("", own.label, () => answer([own.value]))))];
}

export function asking(asked, answer, ...more) {
  return h("section.box", {}, h("p.so-far", {}, asked.so_far), h("h2", { tabindex: -1 }, asked.title), chooser(asked, answer), more);
}
