// What a table can set out to do. Each task is the questions that lead to one command.

/** @import { Command, Entry, GameState, Row, Ruling, Task } from "./types.d.ts" */
/** @import { Outlook } from "./outlook.js" */

/**
 * @param {GameState} state
 * @param {Pick<Task, "heading" | "command"> & Partial<Task>} fields
 * @returns {Task}
 */
const task = (state, fields) => ({
  game: state.id,
  questions: [],
  steps: [],
  typed: {},
  said: [],
  verb: "Save",
  ...fields,
});

/**
 * @param {GameState} state
 * @param {string} heading
 * @param {Command} command
 * @param {{ follows?: number, kept?: Row["mishaps"] }} more
 */
function handTask(state, heading, command, { follows, kept = [] }) {
  const hand = { follows: follows ?? null, somethingElse: state.form.something_else, aside: null, outcome: null, kept };
  return task(state, { heading, command: { mishaps: [], dropped: [], ...command }, questions: state.form.hand, hand });
}

/**
 * The hand that the table is to enter now, if there is one.
 * @param {GameState} state
 * @param {Outlook} outlook
 */
export function nextHand(state, { rows, last, nextNumber }) {
  if (nextNumber === null) return null;
  const heading = state.headings[nextNumber] ?? `Hand ${nextNumber}.`;
  const inPlay = rows.find((row) => row.in_play);
  if (inPlay)
    return handTask(
      state,
      heading,
      { do: "replace", hand: inPlay.ref },
      { follows: rows.length, kept: inPlay.mishaps },
    );
  return handTask(state, heading, { do: "add", after: last }, { follows: rows.length });
}

/**
 * @param {GameState} state
 * @param {Row} row
 */
export function changeHand(state, row) {
  const changing = handTask(
    state,
    `Changing hand ${row.number}.`,
    { do: "replace", hand: row.ref },
    { kept: row.mishaps },
  );
  return { ...changing, said: row.ruled ? ["The ruling on it will be taken off."] : [] };
}

/**
 * Enter again a hand that the laptop has refused. It keeps its place among those that wait.
 * @param {GameState} state
 * @param {Entry} entry
 * @returns {Task}
 */
export function mendEntry(state, entry) {
  return { ...handTask(state, entry.heading, entry.command, {}), mends: entry.id };
}

/**
 * @param {GameState} state
 * @param {Row} row
 * @param {boolean} isLast
 */
export function takeBack(state, row, isLast) {
  const verb = row.is_misdeal ? "Take back the misdeal" : `Take back hand ${row.number}`;
  const afterwards = isLast || row.is_misdeal ? "" : " The later hands will move up.";
  const said = [...row.words, `It will be as if it had not been entered.${afterwards}`];
  return task(state, { heading: `${verb}.`, command: { do: "remove", hand: row.ref }, said, verb });
}

/**
 * @param {GameState} state
 * @param {Row} row
 * @param {Ruling} [offered]
 */
export function rule(state, row, offered) {
  const about = { heading: `A ruling on hand ${row.number}.`, verb: "Give this ruling" };
  if (!offered) return task(state, { ...about, command: { do: "rule", hand: row.ref }, questions: state.form.ruling });
  const said = [`${offered.score}.`, offered.reason, offered.outcome];
  return task(state, { ...about, command: { do: "rule", hand: row.ref, answers: offered.answers }, said });
}

/**
 * @param {GameState} state
 * @param {Outlook} outlook
 */
export function stop(state, { last }) {
  const said = ["The game will end with the hands that are entered, as when time is called."];
  return task(state, {
    heading: "Stop the game.",
    command: { do: "stop", after: last },
    said,
    verb: "Stop the game here",
  });
}

/**
 * @param {GameState} state
 * @param {Outlook} outlook
 */
export function playOn(state, { last }) {
  const verb = last ? "Play on after all" : "Take back the result";
  const said = ["The game will no longer be over."];
  return task(state, { heading: `${verb}.`, command: { do: "play-on", after: last }, said, verb });
}
