// The Study. Each change is saved to the record at once, and the laptop sends the game back as it then is.

import { button, byId, fill, h } from "../dom.js";
import { ask, newId } from "../link.js";
import { asking } from "../tapping.js";
import { thinking } from "./thinking.js";
import { tools } from "./tools.js";

let state = null;
let isEntering = location.hash === "#enter";
let queue = Promise.resolve();

const table = cardTable({
  link: (place) => `#${place}`,
  moved: (at) => fill(table.part(".tools"), tools(at, change, table), thinking(at, table), undoButton(), entryButton()),
  tapped: (at, card) => playCard(at, card),
});

// Changes go one at a time, since each needs the version that the last one made.
function change(body) {
  queue = queue.then(async () => {
    const { status, data } = await ask(`${location.pathname}/changes`, { id: newId(), version: state.version, ...body });
    fill(byId("trouble"), status !== 200 && h("p.banner.bad", {}, `Not saved. ${data.error || "The laptop did not answer."}`));
    if (status !== 200) byId("trouble").scrollIntoView({ block: "nearest" });
    if (status === 200) show(data, data.at || (body.do === "enter" ? "end" : body.then));
    else if (data.version) state.version = data.version;
    if (status === 409) state = data;
  });
  return queue;
}

function playCard({ index, frame }, card) {
  const known = [frame.next, ...(frame.next ? frame.next.lines : frame.solutions)].find((own) => own && own.card === card);
  if (known) table.go(known);
  else change({ do: "card", hand: index, at: frame.ref, words: [card] });
}
table.play = playCard;

const undoButton = () => button("", state.undoes ? `Undo the last ${state.undoes}` : "Undo", () => change({ do: "undo", then: isEntering ? "end" : undefined }), { disabled: !state.undoes });

function entryButton() {
  const toggle = () => {
    isEntering = !isEntering;
    show(state, "end");
  };
  return state.asked && button("", isEntering ? "Stop entering" : state.is_open ? "Go on entering this hand" : "Enter another hand", toggle);
}

function show(latest, where) {
  const wasAsking = byId("entering").contains(document.activeElement);
  state = latest;
  isEntering = isEntering && (where !== "end" || !state.hands.length || state.is_open || !wasAsking);
  const answer = (words) => change({ do: "enter", words });
  fill(byId("entering"), isEntering && state.asked && asking(state.asked, answer, h("div.buttons", {}, undoButton(), entryButton())));
  if (state.hands.length) table.open(byId("place"), state.hands, where);
  if (isEntering && state.asked) byId("entering").querySelector("h2").focus({ preventScroll: true });
}

ask(`${location.pathname}/state`).then(({ data }) => {
  isEntering = isEntering || !data.hands.length;
  show(data, isEntering ? "end" : location.hash.slice(1));
});
