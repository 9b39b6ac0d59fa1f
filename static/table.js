// Makes a game's pages smoother. The server still works everything out: a tap is the same form,
// sent without leaving the page.

import * as device from "./device.js";
import * as keyboard from "./keyboard.js";
import * as live from "./live.js";
import * as outbox from "./outbox.js";
import { all, one, parse, twinOf } from "./screen.js";

// Quicker than anybody taps on purpose, and slower than a thumb that bounces.
const DOUBLE_TAP_MS = 250;

let resting;
const restKey = () => resting && twinOf(resting)?.classList.add("resting");

addEventListener("submit", (event) => {
  if (event.target.id !== "tap" || !event.submitter) return;
  event.preventDefault();
  const key = (resting = event.submitter);
  restKey();
  setTimeout(() => {
    twinOf(key)?.classList.remove("resting");
    if (resting === key) resting = null;
  }, DOUBLE_TAP_MS);
  outbox.add(key);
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

for (const step of [restKey, showSheetBeside, showLocalTimes]) {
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
