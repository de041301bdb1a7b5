// The round's clock, by the laptop's time: a phone's own may be wrong.

const ahead = Date.now() / 1000 - Number(document.body.dataset.now);

export function tick() {
  for (const clock of document.querySelectorAll(".clock")) {
    const left = Math.ceil(Number(clock.dataset.ends) - (Date.now() / 1000 - ahead));
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.textContent = !clock.dataset.ends ? "" : left > 0 ? time : "Time is up";
  }
}

tick();
setInterval(tick, 1000);
