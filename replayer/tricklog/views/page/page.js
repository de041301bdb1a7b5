// The published page: which of its sheets is shown, by the link.

const games = new Map();
const scrolled = new Map();
let sheet = null;
const table = cardTable({ link: (place) => `#${sheet.id}-${place}` });

function follow(event) {
  const [, id, place] = location.hash.match(/^#([gp]\d+|standings)(?:-(.*))?$/) ?? [];
  const section = document.getElementById(id) ?? document.querySelector(".sheet");
  if (!section) return;
  // An entry of the history is marked when it is first shown, so one that has a mark has been come back to.
  const mark = history.state?.mark;
  sheet = section;
  for (const other of document.querySelectorAll(".sheet")) other.classList.toggle("current", other === section);
  const data = section.querySelector("script");
  if (data && !games.has(section)) games.set(section, JSON.parse(data.textContent));
  const hands = games.get(section) ?? [], article = place && document.getElementById(`${id}-${place}`);
  const isOnlyWritten = article && article.tagName === "ARTICLE" && !hands.some((hand) => hand.id === place);
  const opens = document.body.dataset.opens && hands.length && hands[0].id + document.body.dataset.opens;
  table.close();
  if (hands.length) table.open(section.querySelector(".place"), hands, isOnlyWritten ? "" : place || opens || "");
  if (isOnlyWritten) section.querySelector(".unfold").setAttribute("aria-expanded", true);
  markCutTables();
  if (event) section.querySelector("h2")?.focus({ preventScroll: true });
  if (mark && scrolled.has(mark)) scrollTo(0, scrolled.get(mark));
  else if (isOnlyWritten) article.scrollIntoView();
  else scrollTo(0, 0);
  if (place && hands.length && !isOnlyWritten && !mark) table.bringUp();
  try {
    if (!mark) history.replaceState({ mark: Math.random() }, "");
  } catch (error) {
    // Some viewers of attachments forbid it.
  }
}

function markCutTables() {
  for (const own of document.querySelectorAll(".current .scroll")) own.classList.toggle("cut", own.scrollWidth > own.clientWidth + 1);
}

for (const button of document.querySelectorAll(".unfold")) {
  button.onclick = () => {
    button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false");
    markCutTables();
  };
}
history.scrollRestoration = "manual";
addEventListener("click", () => scrolled.set(history.state?.mark, scrollY), true);
addEventListener("hashchange", follow);
addEventListener("beforeprint", () => document.querySelectorAll(".answers").forEach((own) => (own.open = true)));
addEventListener("resize", markCutTables);
follow();
