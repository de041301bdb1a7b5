// A task on the screen: one question at a time, and then "Is this right?".

import { button, h } from "../dom.js";
import { filledIn, progressThrough } from "./answers.js";
import { questionBody } from "./questions.js";

/** @import { Answers, Command, Mishap, Task } from "./types.d.ts" */

/**
 * @typedef {object} TaskActions
 * @property {(task: Task | null) => void} go Show the task as it now is, or give it up.
 * @property {(task: Task) => void} keep Remember what is being typed, and leave the screen alone.
 * @property {(task: Task, command: Command, words: string) => void} save
 */

/** @typedef {Task & { hand: NonNullable<Task["hand"]> }} HandTask */

/**
 * Whether a task is more than the first question of the next hand, which is shown without being asked for.
 * @param {Task} task
 */
export function hasBegun({ hand, steps, command }) {
  if (!hand || hand.follows === null) return true;
  const mishaps = [...(command.mishaps ?? []), ...(command.dropped ?? [])];
  return steps.length > 0 || mishaps.length > 0 || hand.aside !== null || hand.outcome !== null;
}

/**
 * @param {Task} task
 * @param {TaskActions} actions
 */
export function taskBox(task, actions) {
  const { hand } = task;
  if (hand?.aside) return asideBox({ ...task, hand }, hand.aside, actions);

  const progress = progressThrough(task.questions, task.steps, hand?.outcome ? { outcome: hand.outcome.value } : {});
  const answered = [hand?.outcome?.says ?? "", ...progress.said];
  const mishaps = [...(hand?.kept ?? []), ...(task.command.mishaps ?? [])].map((mishap) => mishap.said);
  const mayLeave = !hand || hand.follows === null;
  const ends = [backButton(task, actions), mayLeave && button(".quiet", "Cancel", () => actions.go(null))];

  if (!progress.question) {
    const words = sentence([...answered, ...mishaps, ...task.said]);
    const command = task.questions.length ? { ...task.command, answers: progress.answers } : task.command;
    const save = button(".main.wide", task.verb, () => actions.save(task, command, words));
    return box(task.heading, "Is this right?", [h("p.summary", {}, words), save], ends);
  }

  const body = questionBody(progress.question, {
    progress,
    typed: task.typed,
    keepTyped: () => actions.keep(task),
    answer: (answers) => actions.go({ ...task, steps: [...task.steps, answers], typed: {} }),
    offersTheBarred: mayLeave,
  });
  const title = filledIn(progress.question.title, progress.words);
  if (hand && !task.steps.length && !hand.outcome) {
    const goAside = () => actions.go({ ...task, hand: { ...hand, aside: [] }, typed: {} });
    const somethingElse = button(".wide", "Something else happened", goAside);
    return box(task.heading, title, [mishapList({ ...task, hand }, actions), body, somethingElse], ends);
  }
  return box(sentence([task.heading, ...mishaps, ...answered]), title, body, ends);
}

/**
 * The questions under "Something else happened".
 * @param {HandTask} task
 * @param {Answers[]} steps
 * @param {TaskActions} actions
 */
function asideBox(task, steps, actions) {
  const { hand } = task;
  const progress = progressThrough(hand.somethingElse, steps);
  /** @param {Answers[] | null} aside */
  const withAside = (aside) => ({ ...task, hand: { ...hand, aside }, typed: {} });

  /** @param {Answers} answers */
  function answer(answers) {
    const { question } = progress;
    const outcome =
      question?.kind === "pick" &&
      question.options.find((one) => one.is_outcome && one.value === answers[question.name]);
    const after = progressThrough(hand.somethingElse, [...steps, answers]);
    if (outcome) {
      actions.go({ ...task, hand: { ...hand, aside: null, outcome }, typed: {} });
    } else if (after.question) {
      actions.go(withAside([...steps, answers]));
    } else {
      const mishaps = [...(task.command.mishaps ?? []), { ...after.answers, said: sentence(after.said) }];
      actions.go({ ...withAside(null), command: { ...task.command, mishaps } });
    }
  }

  const back = button(".quiet", "‹ Back", () => actions.go(withAside(steps.length ? steps.slice(0, -1) : null)));
  const { question } = progress;
  const asking = { progress, typed: task.typed, keepTyped: () => actions.keep(task), answer, offersTheBarred: true };
  return box(task.heading, question?.title ?? "", question && questionBody(question, asking), back);
}

/**
 * The reneges and penalties of the hand, each with a way to take it off.
 * @param {HandTask} task
 * @param {TaskActions} actions
 */
function mishapList(task, actions) {
  const { hand, command } = task;
  const { mishaps = [], dropped = [] } = command;
  /**
   * @param {Mishap} mishap
   * @param {Task} without
   */
  const row = (mishap, without) =>
    h(
      "p.banner.mishap",
      {},
      mishap.said,
      button(".quiet", "Take it off", () => actions.go(without)),
    );

  const saved = hand.kept.map((mishap) => {
    const kept = hand.kept.filter((other) => other !== mishap);
    return row(mishap, { ...task, hand: { ...hand, kept }, command: { ...command, dropped: [...dropped, mishap] } });
  });
  const added = mishaps.map((mishap) => {
    const others = mishaps.filter((other) => other !== mishap);
    return row(mishap, { ...task, command: { ...command, mishaps: others } });
  });
  return [saved, added];
}

/**
 * @param {Task} task
 * @param {TaskActions} actions
 */
function backButton(task, actions) {
  const { hand, steps } = task;
  if (steps.length) {
    // A screen of numbers comes back as it was left.
    const last = steps[steps.length - 1];
    const earlier = { ...task, steps: steps.slice(0, -1), typed: Object.keys(last).length > 1 ? last : {} };
    return button(".quiet", "‹ Back", () => actions.go(earlier));
  }
  return (
    hand?.outcome &&
    button(".quiet", "‹ Back", () => actions.go({ ...task, hand: { ...hand, outcome: null }, typed: {} }))
  );
}

/** @param {string[]} parts */
const sentence = (parts) => parts.filter(Boolean).join(" ");

/**
 * @param {string} soFar
 * @param {string} title
 * @param {import("../dom.js").Child} body
 * @param {import("../dom.js").Child} ends
 */
function box(soFar, title, body, ends) {
  return h(
    "section.box",
    {},
    h("p.so-far", {}, soFar),
    h("h2", { tabindex: -1 }, title),
    body,
    h("div.ends", {}, ends),
  );
}
