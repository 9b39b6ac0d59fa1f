// For pages that the server draws and a script keeps up to date: a watcher's, a seat's, the log.

import { keepAwake } from "./screens/device.js";
import * as keyboard from "./screens/keyboard.js";
import { all, fingerLifted, notify, one, parse, show, showBeside } from "./screens/screen.js";
import { answerTap } from "./screens/sound.js";
import * as live from "./sync/live.js";
import { isWaiting, sendForm } from "./sync/waiting-forms.js";
import { _ } from "./wording/language.js";

const here = location.origin + location.pathname;

/** @param {SubmitEvent} event */
function sendBid(event) {
  const key = event.submitter;
  if (!(key instanceof HTMLButtonElement) || key.form?.id !== "tap") return;
  event.preventDefault();
  if (isWaiting(here)) return;
  const { sequence, player } = key.form;
  sendForm({
    action: here,
    fields: { sequence: sequence.value, player: player.value, bid: key.value },
    label: key.value,
  });
  key.classList.add("pressed");
  showWaiting();
}

function showWaiting() {
  one("#screen")?.classList.toggle("waiting", isWaiting(here));
}

function sayThatBidWaits() {
  if (!isWaiting(here)) return;
  notify("unsent", _("The server hasn't confirmed your bid yet. It is kept here, and sent again."));
}

/** @param {any} event */
async function showAnswer({ detail }) {
  if (detail.action !== here) return;
  await fingerLifted();
  const dropped = one(".dropped")?.textContent ?? "";
  show(detail.page);
  if (!one(".refusal")) notify("dropped", dropped);
}

async function showSheetBeside() {
  const side = one("#side");
  if (!side?.offsetWidth || !side.dataset.from) return;
  const text = await fetch(side.dataset.from)
    .then((reply) => reply.text())
    .catch(() => "");
  showBeside(parse(text));
}

// The server knows only its own time zone.
function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleTimeString();
  }
}

function start() {
  addEventListener("submit", sendBid);
  addEventListener("form-answered", showAnswer);
  addEventListener("form-waits", sayThatBidWaits);
  for (const step of [showWaiting, showSheetBeside, showLocalTimes]) {
    addEventListener("shown", step);
    step();
  }
  let hadResult = Boolean(one(".standings.result"));
  addEventListener("shown", () => {
    const hasResult = Boolean(one(".standings.result, .winner"));
    if (hasResult && !hadResult) answerTap(true);
    hadResult = hasResult;
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("resize", () => one("#side .paper") || showSheetBeside());
  for (const paper of all(".watch .paper")) paper.scrollTop = paper.scrollHeight;
  document.documentElement.classList.add("script");
  keyboard.listen();
  live.follow();
  keepAwake();
}

// The newest thing that these scripts need. A browser without it is left the plain forms, and
// old-browsers.js, which stands down once the page has the class "script".
if ("at" in Array.prototype) start();
