// What the checked scripts use of live.js.

export function follow(address: string, changed: (data: string) => void): void;
export function replaceLive(element: HTMLElement, markup: string): void;
