// Recording a hand card by card. Each tap is an entry, and waits for the laptop's answer.

import { button, h } from "../dom.js";
import { stored } from "../stored.js";
import { asking } from "../tapping.js";

/** @import { GameState } from "./types.d.ts" */

const wanted = stored("by card", false);
export const isOn = () => wanted.get();

/** @param {boolean} on */
export const turn = (on) => wanted.set(on || null);

/**
 * @param {GameState} state
 * @param {import("../tapping.js").Asked} asked
 * @param {(command: object) => void} send
 * @param {() => void} leave
 */
export function question(state, asked, send, leave) {
  const hasBegun = state.hands.some((hand) => hand.in_play);
  const back = hasBegun && button(".quiet", "‹ Take it back", () => send({ do: "take-back" }));
  const ends = h("div.ends", {}, back, button(".quiet", "Enter only the result", leave));
  return asking(asked, (words) => send({ do: "act", words }), ends);
}
