// A key ignores the second half of a double tap, and a tap that was meant for what stood there.

import { all } from "./screen.js";

// Quicker than anybody taps on purpose, and slower than a thumb that bounces.
export const DOUBLE_TAP_MS = 250;
export const SURPRISE_MS = 600;

// It is the place that rests, not the key: the answer may have put another key there.
/** @type {Set<DOMRect>} */
const resting = new Set();

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {DOMRect | undefined} place @param {number} ms */
export function rest(place, ms) {
  if (!place) return;
  resting.add(place);
  markKeys();
  setTimeout(() => {
    resting.delete(place);
    markKeys();
  }, ms);
}

function markKeys() {
  const keys = all("#tap button");
  // Measuring all before marking any lays the page out once.
  const boxes = keys.map((key) => resting.size && key.getBoundingClientRect());
  boxes.forEach((box, index) => {
    keys[index].classList.toggle("resting", Boolean(box && [...resting].some((place) => overlap(place, box))));
  });
}

addEventListener("shown", markKeys);
