// Building elements. Text only ever goes in as text.

/** @typedef {Node | string | number | boolean | null | undefined} Leaf What is false or null is left out. */
/** @typedef {Leaf | Children} Child */
/** @typedef {{ length: number, [index: number]: Child }} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

const SECOND_TAP_MS = 700;

/**
 * An element. The tag may name classes, as in "p.banner.bad". An attribute such as `onclick` is a listener.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(key.slice("on".length), value);
    } else if (value === true) {
      element.setAttribute(key, "");
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(key, String(value));
    }
  }
  return fill(element, children);
}

/**
 * Replace all that is in an element.
 * @template {Element} Parent
 * @param {Parent} element
 * @param {Child[]} children
 * @returns {Parent}
 */
export function fill(element, ...children) {
  element.textContent = "";
  element.append(...nodesOf(children));
  return element;
}

/**
 * A button that leads somewhere else. The second half of a double tap cannot reach whatever takes its place.
 * @param {string} classes As in ".main.wide".
 * @param {Child} label
 * @param {() => unknown} pressed
 * @param {Attributes} [attributes]
 */
export function button(classes, label, pressed, attributes = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    catchSecondTap(event);
    pressed();
  };
  return h(`button${classes}`, { type: "button", onclick, ...attributes }, label);
}

/**
 * A button that stays where it is, and may be tapped quickly again: a plus, or one card of many.
 * @param {string} classes
 * @param {Child} label
 * @param {() => unknown} pressed
 * @param {Attributes} [attributes]
 */
export function steadyButton(classes, label, pressed, attributes = {}) {
  return h(`button${classes}`, { type: "button", onclick: () => pressed(), ...attributes }, label);
}

/**
 * Cover the spot that was tapped for a moment.
 * @param {MouseEvent} event
 */
export function catchSecondTap(event) {
  const wasTheKeyboard = event.detail === 0;
  if (wasTheKeyboard) return;
  const cover = h("div.tap-cover", { onmousedown: (second) => second.preventDefault() });
  cover.style.left = `${event.clientX}px`;
  cover.style.top = `${event.clientY}px`;
  document.body.append(cover);
  setTimeout(() => cover.remove(), SECOND_TAP_MS);
}

/**
 * Take no taps for a moment in a part that has just appeared by itself, perhaps under a finger.
 * @param {HTMLElement} element
 */
export function settle(element) {
  element.classList.add("settling");
  setTimeout(() => element.classList.remove("settling"), SECOND_TAP_MS);
  return element;
}

/**
 * An element that the page is known to have.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodesOf(child) {
  if (child instanceof Node) return [child];
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (!child && child !== 0) return [];
  return String(child)
    .split(/([♥♦])/)
    .map(inItsColour);
}

/** @param {string} text */
function inItsColour(text) {
  if (text !== "♥" && text !== "♦") return text;
  const red = document.createElement("i");
  red.textContent = text;
  return red;
}
