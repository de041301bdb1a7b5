// One question at a time. A flow is a generator of questions; it is run again over the answers so far, so going
// back is only forgetting an answer, and a reload loses nothing.

import { button, fill, h } from "../dom.js";
import { stored } from "../stored.js";

const kept = stored("answers", null);

// What is being entered: a task, the version of the game that it began at, and the answers.
export const underWay = () => kept.get();
export const begin = (task) => kept.set({ ...task, answers: [], notes: {} });
export const abandon = () => kept.set(null);

export function showStep(element, task, flow, { changed, save }) {
  const now = underWay() || { ...task, answers: [], notes: {} };
  const soFar = [];
  const questions = flow(now, (words) => soFar.push(words));
  let step = questions.next();
  for (const answer of now.answers) step = step.done ? step : questions.next(answer);

  const go = (answers) => {
    kept.set({ ...(underWay() || now), answers });
    if (!answers.length && now.is === "hand") abandon();
    changed(true);
  };
  // What is typed within one question, before it is answered.
  const notes = {
    get: (name, otherwise) => (underWay() || now).notes[`${now.answers.join()} ${name}`] ?? otherwise,
    set(name, value) {
      const latest = underWay() || now;
      kept.set({ ...latest, notes: { ...latest.notes, [`${now.answers.join()} ${name}`]: value } });
    },
  };
  const back = now.answers.length > 0 && button(".quiet", "‹ Back", () => go(now.answers.slice(0, -1)));
  const leave = now.is !== "hand" && button(".quiet", "Cancel", () => { abandon(); changed(true); });
  const body = step.done
    ? [h("p.summary", {}, soFar.join(" ")), button(".main.wide", step.value.verb || "Save", () => save({ ...now, ...step.value, words: soFar.join(" ") }))]
    : step.value.body((answer) => go([...now.answers, answer]), notes);
  fill(element, h("section.box", {},
    h("p.so-far", {}, [now.heading, ...(step.done ? [] : soFar)].join(" ")),
    h("h2", { tabindex: -1 }, step.done ? "Is this right?" : step.value.title),
    body,
    h("div.ends", {}, back, leave)));
}
