// The board: it follows the night, and finds a name.

import { tick } from "./clock.js";
import { byId } from "./dom.js";
import { follow, replaceLive } from "./live.js";

const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase().trim();

function search() {
  const wanted = plain(byId("search").value);
  for (const row of document.querySelectorAll("[data-names]")) row.hidden = !plain(row.dataset.names).includes(wanted);
}

byId("back").hidden = location.hash !== "#from-a-table";
byId("back").addEventListener("click", () => history.back());
byId("search").addEventListener("input", search);
follow(`${location.pathname}/events`, (markup) => {
  replaceLive(byId("live"), markup);
  search();
  tick();
});
