// Makes a game's pages smoother. The server still works everything out: a tap is the same form,
// sent without leaving the page.

import * as device from "./device.js";
import * as keyboard from "./keyboard.js";
import * as live from "./live.js";
import * as outbox from "./outbox.js";
import { all, one, parse } from "./screen.js";

// Quicker than anybody taps on purpose, and slower than a thumb that bounces.
const DOUBLE_TAP_MS = 250;

// It is the place that rests, not the key: the reply may have put another key there.
const justTapped = new Set();
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function restKeys() {
  for (const key of all("#tap button")) {
    const box = key.getBoundingClientRect();
    key.classList.toggle("resting", [...justTapped].some((place) => overlap(place, box)));
  }
}

addEventListener("submit", (event) => {
  if (event.target.id !== "tap" || !event.submitter) return;
  event.preventDefault();
  const place = event.submitter.getBoundingClientRect();
  justTapped.add(place);
  setTimeout(() => {
    justTapped.delete(place);
    restKeys();
  }, DOUBLE_TAP_MS);
  outbox.add(event.submitter);
  restKeys();
});

let sheetRequest;
async function showSheetBeside() {
  const side = one("#side");
  if (!side?.offsetWidth) return;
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
  for (const time of all("time")) time.textContent = new Date(time.dateTime).toLocaleTimeString();
}

for (const step of [restKeys, showSheetBeside, showLocalTimes]) {
  addEventListener("shown", step);
  step();
}
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("resize", () => one("#side .paper") || showSheetBeside());
one(".watch .paper")?.scrollTo(0, one(".paper").scrollHeight);
document.documentElement.classList.add("script");
keyboard.listen();
outbox.resume();
live.follow();
device.settleIn();
