// Makes a game's pages smoother. The server still works everything out: a tap is the same form,
// sent without leaving the page.

import * as keyboard from "./screens/keyboard.js";
import { all, one, parse } from "./screens/screen.js";
import * as device from "./sync/device.js";
import * as live from "./sync/live.js";
import * as outbox from "./sync/outbox.js";

// Quicker than anybody taps on purpose, and slower than a thumb that bounces.
const DOUBLE_TAP_MS = 250;

// It is the place that rests, not the key: the reply may have put another key there.
/** @type {Set<DOMRect>} */
const justTapped = new Set();
/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function restKeys() {
  for (const key of all("#tap button")) {
    const box = key.getBoundingClientRect();
    const rests = [...justTapped].some((place) => overlap(place, box));
    key.classList.toggle("resting", rests);
  }
}

/** @param {SubmitEvent} event */
function sendTap(event) {
  const key = event.submitter;
  if (!(key instanceof HTMLButtonElement) || key.form?.id !== "tap") return;
  event.preventDefault();
  const place = key.getBoundingClientRect();
  justTapped.add(place);
  setTimeout(() => {
    justTapped.delete(place);
    restKeys();
  }, DOUBLE_TAP_MS);
  outbox.add(key);
  restKeys();
}

/** @type {AbortController | undefined} */
let sheetRequest;
async function showSheetBeside() {
  const side = one("#side");
  if (!side?.offsetWidth || !side.dataset.from) return;
  sheetRequest?.abort();
  sheetRequest = new AbortController();
  const text = await fetch(side.dataset.from, { signal: sheetRequest.signal })
    .then((reply) => reply.text())
    .catch(() => "");
  const paper = one(".paper", parse(text));
  if (!paper) return;
  side.replaceChildren(paper);
  paper.scrollTop = paper.scrollHeight;
}

// The server knows only its own time zone.
function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleTimeString();
  }
}

function start() {
  addEventListener("submit", sendTap);
  for (const step of [restKeys, showSheetBeside, showLocalTimes]) {
    addEventListener("shown", step);
    step();
  }
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("resize", () => one("#side .paper") || showSheetBeside());
  for (const paper of all(".watch .paper")) paper.scrollTop = paper.scrollHeight;
  document.documentElement.classList.add("script");
  keyboard.listen();
  outbox.resume();
  live.follow();
  device.settleIn();
}

// The newest thing that these scripts need. A browser without it is left the plain forms, and
// old-browsers.js, which stands down once the page has the class "script".
if ("at" in Array.prototype) start();
