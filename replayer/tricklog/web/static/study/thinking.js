// Asking the solver and the advice, and drawing how the hand swung.

import { button, fill, h } from "../dom.js";
import { ask } from "../link.js";

const ASKS = { values: "Open-cards values", advice: "Advice from this seat", swing: "How the hand swung" };
const [WIDTH, HEIGHT, EDGE] = [320, 130, 22];

export function thinking({ index, frame, eyes }, table) {
  const told = h("div.thought", { role: "status" });

  async function think(kind) {
    fill(told, h("p", {}, "Working it out. The first time takes half a minute."));
    const { data } = await ask(`${location.pathname}/thoughts`, { kind, hand: index, at: frame.ref }, 180);
    if (!told.isConnected) return;
    table.badge(data.badges || {});
    fill(told, data.series && graph(data, table), (data.words || [data.error || "The laptop did not answer."]).map((words) => h("p", {}, words)));
    told.scrollIntoView({ block: "nearest" });
  }

  // One seat's view is given nothing that rests on the hidden cards.
  const kinds = eyes === null ? Object.keys(ASKS) : frame.next && frame.next.seat === eyes ? ["advice"] : [];
  // Taking the focus from a comment would save it, and draw these buttons anew before the answer came.
  return [h("div.buttons", { onmousedown: (event) => event.preventDefault() }, kinds.map((kind) => button("", ASKS[kind], () => think(kind)))), told];
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function graph({ series, cards }, table) {
  const values = Object.values(series).flat().map(([, value]) => value);
  if (!values.length) return null;
  const [low, high] = [Math.max(0, Math.min(...values) - 1), Math.max(...values) + 1];
  const x = (ply) => EDGE + ((WIDTH - EDGE - 4) * (ply + 1)) / cards;
  const y = (value) => 6 + ((HEIGHT - 12) * (high - value)) / (high - low);
  const levels = Array.from({ length: high - low + 1 }, (_, n) => low + n).filter((n) => n % Math.ceil((high - low) / 6) === 0);
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The value of the hand after each card" },
    ...levels.flatMap((n) => [svg("path", { d: `M${EDGE} ${y(n)}H${WIDTH}` }), svg("text", { x: EDGE - 5, y: y(n) + 4, "text-anchor": "end" }, String(n))]),
    ...Object.values(series).map((points, n) => svg("polyline", { class: `s${n}`, points: points.map(([ply, value]) => `${x(ply)},${y(value)}`).join(" ") })));
  chart.addEventListener("click", (event) => {
    const { left, width } = chart.getBoundingClientRect();
    table.goTo([Math.min(cards - 1, Math.max(0, Math.round(((((event.clientX - left) * WIDTH) / width - EDGE) * cards) / (WIDTH - EDGE - 4)) - 1))]);
  });
  const key = (name, n) => h("span", {}, svg("svg", { viewBox: "0 0 30 8" }, svg("polyline", { class: `s${n}`, points: "1,4 29,4" })), ` ${name}`);
  return h("figure", {}, chart, h("figcaption", {}, Object.keys(series).map(key)));
}
