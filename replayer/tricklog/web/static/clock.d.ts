// What the checked scripts use of clock.js.

export function tick(): void;
