// How a hand swung: its value after each card.

import { h } from "../dom.js";

const WIDTH = 320;
const HEIGHT = 130;
const LEFT = 22;
const PLOT_WIDTH = WIDTH - LEFT - 4;
const MOST_LEVELS = 6;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @param {Record<string, [number, number][]>} series By its name, each line's cards and values.
 * @param {number} cards How many the hand has.
 * @param {(card: number) => void} chosen
 */
export function graph(series, cards, chosen) {
  const values = Object.values(series).flatMap((points) => points.map(([, value]) => value));
  if (values.length === 0) return null;
  const low = Math.max(0, Math.min(...values) - 1);
  const high = Math.max(...values) + 1;
  const x = (/** @type {number} */ card) => LEFT + (PLOT_WIDTH * (card + 1)) / cards;
  const y = (/** @type {number} */ value) => 6 + ((HEIGHT - 12) * (high - value)) / (high - low);

  const label = "The value of the hand after each card";
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  const step = Math.ceil((high - low) / MOST_LEVELS);
  for (let level = Math.ceil(low / step) * step; level <= high; level += step) {
    chart.append(svg("path", { d: `M${LEFT} ${y(level)}H${WIDTH}` }));
    chart.append(svg("text", { x: LEFT - 5, y: y(level) + 4, "text-anchor": "end" }, String(level)));
  }
  const key = h("figcaption", {});
  for (const [index, [name, points]] of Object.entries(series).entries()) {
    const corners = points.map(([card, value]) => `${x(card)},${y(value)}`);
    chart.append(svg("polyline", { class: `s${index}`, points: corners.join(" ") }));
    const sample = svg("svg", { viewBox: "0 0 30 8" }, svg("polyline", { class: `s${index}`, points: "1,4 29,4" }));
    key.append(h("span", {}, sample, ` ${name}`));
  }

  chart.addEventListener("click", (event) => {
    const { left, width } = chart.getBoundingClientRect();
    const across = ((event.clientX - left) * WIDTH) / width - LEFT;
    const card = Math.round((across * cards) / PLOT_WIDTH) - 1;
    chosen(Math.min(cards - 1, Math.max(0, card)));
  });
  return h("figure", {}, chart, key);
}
