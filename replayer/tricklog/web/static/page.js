// The club's and the desk's pages. Their forms work without this, which only smooths them.

import { tick } from "./clock.js";
import { byId } from "./dom.js";
import { follow, replaceLive } from "./live.js";

const live = byId("live");
if (live) {
  follow(live.dataset.events, (markup) => {
    replaceLive(live, markup);
    tick();
  });
}

function showChosenGame() {
  const chosen = document.querySelector("[name=game]:checked");
  for (const part of document.querySelectorAll("[data-game]")) part.hidden = part.dataset.game !== chosen.value;
  for (const part of document.querySelectorAll("[data-way]")) part.hidden = !document.querySelector(`[name=way][value=${part.dataset.way}]`).checked;
}
addEventListener("change", showChosenGame);
addEventListener("pageshow", showChosenGame);

for (const form of document.querySelectorAll("[data-drop]")) {
  const file = form.elements.file;
  const over = (is) => (event) => {
    event.preventDefault();
    form.classList.toggle("over", is);
  };
  addEventListener("dragover", over(true));
  addEventListener("dragleave", over(false));
  addEventListener("drop", (event) => {
    over(false)(event);
    file.files = event.dataTransfer.files;
    if (file.files.length) form.submit();
  });
}

// A second press, while the first is on its way, would start a second night.
addEventListener("submit", (event) => {
  const form = event.target;
  if (Date.now() - (form.sentAt || 0) < 3000) event.preventDefault();
  form.sentAt = Date.now();
});

if (byId("error")) byId("error").focus();
