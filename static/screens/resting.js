// Ignoring the second half of a double tap, and a tap that was meant for what stood there before.

import { one } from "./screen.js";

// Quicker than anybody taps on purpose, and slower than a thumb that bounces.
export const DOUBLE_TAP_MS = 250;
const SURPRISE_MS = 600;
export const LATE_COUNT_MS = 800;

/** The numbers that a keyboard can't enter just now. @type {Set<string>} */
export const restingNumbers = new Set();

/**
 * It is the place that rests, not the key: the answer may have put other keys there. An unseen
 * cover takes the taps, and the rest of those keys can be used at once.
 * @param {DOMRect | undefined} place @param {number} ms
 */
export function rest(place, ms) {
  if (!place) return;
  const cover = Object.assign(document.createElement("div"), { className: "resting" });
  for (const side of /** @type {const} */ (["left", "top", "width", "height"])) cover.style[side] = `${place[side]}px`;
  // A touch screen moves a tap to the nearest thing that listens for one.
  cover.addEventListener("click", (event) => event.preventDefault());
  // The body's children may be replaced meanwhile.
  document.documentElement.append(cover);
  setTimeout(() => cover.remove(), ms);
}

/** Call it before the key is drawn anew. @param {HTMLElement | null} key */
export function restLateCount(key) {
  if (!(key instanceof HTMLButtonElement)) return;
  rest(key.getBoundingClientRect(), LATE_COUNT_MS);
  restingNumbers.add(key.value);
  setTimeout(() => restingNumbers.delete(key.value), LATE_COUNT_MS);
}

/** Another phone may change the question under a thumb that is coming down. @param {() => unknown} showNews */
export function restIfAskedAnew(showNews) {
  const asked = one("#question h2")?.textContent;
  showNews();
  if (asked !== one("#question h2")?.textContent) rest(one(".pad")?.getBoundingClientRect(), SURPRISE_MS);
}
