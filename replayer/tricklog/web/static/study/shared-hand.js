// One hand that somebody has been sent a link to.

import { byId } from "../dom.js";

const hands = JSON.parse(byId("hands").textContent ?? "[]");
const table = cardTable({ link: (place) => `#${place}` });
const follow = () => table.open(byId("place"), hands, location.hash.slice(1));

addEventListener("hashchange", follow);
follow();
