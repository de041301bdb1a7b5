// Building elements. Text only ever goes in as text.

export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes || {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.textContent = "";
  const shown = children.flat(9).filter((child) => child || child === 0);
  element.append(...shown.flatMap((child) => (child instanceof Node ? [child] : withRedSuits(String(child)))));
  return element;
}

export function button(kind, label, onclick, more) {
  return h(`button${kind}`, { type: "button", onclick, ...more }, label);
}

export const byId = (id) => document.getElementById(id);

function withRedSuits(text) {
  return text.split(/([♥♦])/).map((part, index) => (index % 2 ? Object.assign(document.createElement("i"), { textContent: part }) : part));
}
