// The club's and the desk's pages. Their forms work without this, which only smooths them.

import { tick } from "./clock.js";
import { follow, replaceLive } from "./live.js";

const SECOND_PRESS_MS = 3000;

function followTheNight() {
  const live = document.getElementById("live");
  if (!live?.dataset.events) return;
  follow(live.dataset.events, (markup) => {
    replaceLive(live, markup);
    tick();
  });
}

/** Show the parts of a form that are for the game, and the way of entering it, that are chosen. */
function showChosenParts() {
  for (const name of ["game", "way"]) {
    const chosen = document.querySelector(`[name=${name}]:checked`)?.getAttribute("value");
    for (const part of document.querySelectorAll(`[data-${name}]`)) {
      part.toggleAttribute("hidden", part.getAttribute(`data-${name}`) !== chosen);
    }
  }
}

/** @param {HTMLFormElement} form */
function takeDroppedFiles(form) {
  const field = /** @type {HTMLInputElement} */ (form.elements.namedItem("file"));
  /**
   * @param {DragEvent} event
   * @param {boolean} isOver
   */
  const drag = (event, isOver) => {
    event.preventDefault();
    form.classList.toggle("over", isOver);
  };
  addEventListener("dragover", (event) => drag(event, true));
  addEventListener("dragleave", (event) => drag(event, false));
  addEventListener("drop", (event) => {
    drag(event, false);
    if (!event.dataTransfer?.files.length) return;
    field.files = event.dataTransfer.files;
    form.submit();
  });
}

/** The browser's Back loads a page afresh. Its forms keep their first id, so what was sent is not done again. */
function keepTheFormId() {
  const formId = history.state?.formId ?? document.body.dataset.formId;
  history.replaceState({ formId }, "");
  /** @type {WeakMap<HTMLFormElement, number>} */
  const sentAt = new WeakMap();
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    form.querySelector("[name=form_id]")?.setAttribute("value", formId);
    // The second of a double click would only replace the answer with "done already".
    if (Date.now() - (sentAt.get(form) ?? 0) < SECOND_PRESS_MS) event.preventDefault();
    else sentAt.set(form, Date.now());
  });
}

followTheNight();
keepTheFormId();
addEventListener("change", showChosenParts);
addEventListener("pageshow", showChosenParts);
for (const form of document.forms) {
  if ("drop" in form.dataset) takeDroppedFiles(form);
}
document.getElementById("error")?.focus();
