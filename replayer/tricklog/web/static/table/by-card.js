// Recording a hand card by card. Each tap is an entry, and waits for the laptop's answer.

import { button, h } from "../dom.js";
import { ask, newId } from "../link.js";
import { stored } from "../stored.js";
import { asking } from "../tapping.js";

const wanted = stored("by card", false);
export const isOn = () => wanted.get();
export const turn = (on) => wanted.set(on || null);

export function question(state, answered) {
  const send = async (entry) => {
    const { data } = await ask(`${location.pathname}/entries?cards`, { id: newId(), version: state.version, ...entry });
    answered("version" in data ? data : null, data.error || ("version" in data ? null : "That did not reach the laptop. Tap it again."));
  };
  const leave = () => {
    turn(false);
    answered(null, null);
  };
  const isBegun = state.hands.some((hand) => hand.number === state.wanted.hand);
  return asking(state.asked, (taps) => send({ taps }),
    h("div.ends", {}, isBegun && button(".quiet", "‹ Take it back", () => send({ undo: true })), button(".quiet", "Enter only the result", leave)));
}
