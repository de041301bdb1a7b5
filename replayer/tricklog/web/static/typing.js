// Typing in paper results, with no mouse: Enter goes on, and saves a table at its last score.

import { byId } from "./dom.js";
import { ask, newId } from "./link.js";

const rows = [...document.querySelectorAll(".paper-row")];
const boxes = (row) => [...row.querySelectorAll("input:enabled")];

function focus(box) {
  box.focus();
  if (box.select) box.select();
}

function focusNextAfter(row) {
  const later = [...rows.slice(rows.indexOf(row) + 1), ...rows];
  const next = later.find((own) => own !== row && !("finished" in own.dataset) && boxes(own).length && !own.entry);
  focus(next ? boxes(next)[0] : byId("done"));
}

function say(row, words, isTrouble) {
  row.querySelector("output").textContent = words;
  row.classList.toggle("bad", Boolean(isTrouble));
}

async function save(row) {
  const scores = boxes(row).map((box) => box.value.trim().replace(/[−–]/, "-").replace(/[ ,]/g, ""));
  const wrong = scores.findIndex((score) => !/^[-+]?[0-9]{1,6}$/.test(score));
  if (wrong >= 0) {
    say(row, "Each side needs a whole number, such as 430 or -120.", true);
    return focus(boxes(row)[wrong]);
  }
  const lines = [`Final: ${scores.join(" ")}`];
  if (Number(row.dataset.hands) && row.warnedOf !== lines[0]) {
    row.warnedOf = lines[0];
    return say(row, "Hands are entered for this table. Press Enter again to use these scores instead.", true);
  }
  // The same entry keeps its id, so that sending it again is safe.
  if (!row.entry || row.entry.lines[0] !== lines[0]) row.entry = { id: newId(), version: row.dataset.version, lines };
  focusNextAfter(row);
  say(row, "Saving…");
  const { status, data } = await ask(`${row.dataset.link}/entries`, row.entry);
  if (data.version) Object.assign(row.dataset, { version: data.version, hands: data.hands.length });
  if (status === 200 || status === 409) row.entry = null;
  if (status === 200) {
    row.dataset.finished = "";
    say(row, data.unlikely ? "Saved, but no game can end on these scores. Check the sheet." : "Saved.", data.unlikely);
  } else if (status === 409) {
    row.warnedOf = lines[0];
    say(row, `Not saved: this table now has ${data.totals.join(" and ")}. Save again to use your scores instead.`, true);
  } else {
    say(row, `Not saved. ${data.error || "The laptop did not answer."} Save it again.`, true);
  }
}

for (const row of rows) {
  row.addEventListener("submit", (event) => {
    event.preventDefault();
    save(row);
  });
  row.addEventListener("keydown", (event) => {
    const next = boxes(row)[boxes(row).indexOf(event.target) + 1];
    if (event.key === "Enter" && event.target.tagName === "INPUT" && next) {
      event.preventDefault();
      focus(next);
    }
  });
  row.addEventListener("input", () => say(row, "Not saved yet.", true));
}

if (byId("go")) {
  addEventListener("keydown", (event) => event.key === "Escape" && focus(byId("go")));
  byId("go").addEventListener("keydown", (event) => {
    const row = rows.find((own) => own.dataset.table === event.target.value.trim());
    if (event.key === "Enter" && row && boxes(row).length) {
      event.preventDefault();
      event.target.value = "";
      focus(boxes(row)[0]);
    }
  });
  addEventListener("beforeunload", (event) => {
    if (rows.some((row) => /^(Not saved|Saving)/.test(row.querySelector("output").textContent))) event.preventDefault();
  });
  focusNextAfter(null);
}
