// Taps that the server hasn't confirmed. They outlive a reload and are sent in order. Each has
// the sequence number of its question, so the server records it once, and for no other question.

import { say } from "../screens/messages.js";
import {
  all,
  buttons,
  Fault,
  fetchPage,
  fingerLifted,
  notify,
  one,
  pause,
  show,
  twinOf,
} from "../screens/screen.js";

/**
 * @typedef {[player: number, before: string, name: string, after: string]} Question
 * @typedef {{sequence: number, csrf_token: string, player?: number}} Fields
 * @typedef {{name: string, value: string, action: string, fields: Fields, label: string}} Tap
 */

const TIMEOUT_MS = 6000;
const RETRY_MS = 1000;

const store = `outbox ${document.forms.namedItem("tap")?.action ?? location.origin + location.pathname}`;
/** @type {Tap[]} */
let taps = [];
let failing = "";
let flushing = false;

export const isEmpty = () => !taps.length;
/** @param {Tap[]} some */
const labelsOf = (some) => some.map((tap) => tap.label).join(", ");

/** @param {Tap[]} remaining */
function keep(remaining) {
  taps = remaining;
  try {
    if (taps.length) localStorage.setItem(store, JSON.stringify(taps));
    else localStorage.removeItem(store);
  } catch {} // Without storage, taps are still sent for as long as the page is open.
}

export function resume() {
  try {
    taps = JSON.parse(localStorage.getItem(store) ?? "[]");
  } catch {}
  showUnsaved();
  flush();
}

// The questions of this phase that no waiting tap answers. The server listed them.
function openQuestions() {
  /** @type {Question[]} */
  const questions = JSON.parse(one(".pad")?.dataset.questions ?? "[]");
  const mine = one("[data-own-seat]") ? questions.slice(0, 1) : questions;
  return mine.filter(([player]) => !taps.some((tap) => tap.fields.player === player));
}

// After any other kind of tap, only the server knows what the next question is.
const canGoOn = () => taps.every(({ name }) => ["bid", "tricks", "trump"].includes(name));

/** @param {HTMLButtonElement} key */
export function add(key) {
  const { form } = key;
  if (!form) return;
  const [question] = key.closest(".pad") ? openQuestions() : [];
  if (taps.length && !(canGoOn() && (question || key.name === "trump"))) return;
  const last = taps.at(-1);
  const sequence = last ? last.fields.sequence + 1 : Number(form.sequence.value);
  const answer = { [key.name]: key.value, ...(question && { player: question[0] }) };
  const fields = { sequence, csrf_token: form.csrf_token.value, ...answer };
  const label = labelOf(key, question);
  keep([...taps, { name: key.name, value: key.value, action: form.action, fields, label }]);
  one("#more")?.removeAttribute("open");
  showUnsaved();
  flush();
}

/** @param {HTMLButtonElement} key @param {Question} [question] */
function labelOf(key, question) {
  if (question) return say("tap", { name: question[2], number: key.value });
  return one(".suit", key)?.getAttribute("aria-label") ?? key.textContent;
}

function showUnsaved() {
  const last = taps.at(-1);
  if (!last) return;
  const [next] = canGoOn() ? openQuestions() : [];
  const waiting = say(failing ? "notSaved" : "saving", { taps: labelsOf(taps) });
  one("#screen")?.classList.add("sending");
  one("#screen")?.classList.toggle("waiting", !next);
  for (const key of all(".pressed")) key.classList.remove("pressed");
  twinOf(last)?.classList.add("pressed");
  one("#question p")?.replaceChildren(waiting);
  if (next) ask(next);
  notify("unsent", failing && say("kept", { cause: failing }));
}

// Ask the next player at once. Which keys are off for them, the server will say.
/** @param {Question} question */
function ask([player, before, name, after]) {
  one("#question h2 span:first-child")?.replaceChildren(before);
  one("#question h2 bdi")?.replaceChildren(name);
  one("#question h2 span:last-child")?.replaceChildren(after);
  for (const line of all("[data-player]")) {
    line.classList.toggle("asked", Number(line.dataset.player) === player);
  }
  for (const key of buttons(".pad .forbidden")) key.disabled = false;
  for (const key of all(".pad button")) key.classList.remove("forbidden", "exact");
}

async function flush() {
  if (flushing) return;
  flushing = true;
  let hasFreshToken = false;
  while (taps.length) {
    const reply = await send(taps[0]).catch((error) => {
      failing = error instanceof Fault ? error.message : say("noServer");
    });
    if (!reply) {
      showUnsaved();
      await pause(RETRY_MS);
      continue;
    }
    failing = "";
    await fingerLifted();
    // The page had expired. The reply brings a new token, which gets one try.
    hasFreshToken = reply.status === 400 && !hasFreshToken;
    if (hasFreshToken) one(".notice", reply.page)?.remove();
    settle(reply, hasFreshToken);
  }
  flushing = false;
}

/** @param {{status: number, page: Document}} reply @param {boolean} tryAgain */
function settle({ status, page }, tryAgain) {
  const [sent] = taps;
  const rest = taps.slice(tryAgain ? 0 : 1);
  const handEnded = one(".curtain", page) && sent.name !== "trump";
  const dropped = tryAgain || (status === 200 && !handEnded) ? [] : rest;
  keep(dropped.length ? [] : rest);
  if (!one("#screen", page)) return location.reload();
  show(page);
  showUnsaved();
  // The server's refusal speaks of "that tap". Where there were several, all are named.
  const lost = status === 200 || !dropped.length ? dropped : [sent, ...dropped];
  const message = say(status === 200 ? "tooLate" : "notRecorded", { taps: labelsOf(lost) });
  notify("dropped", lost.length ? message : "");
}

// The page's token is the fresher, but a seat's page has none once its bid is in.
/** @param {Tap} tap */
function send({ action, fields }) {
  const body = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) body.set(name, String(value));
  const token = one("[name=csrf_token]");
  if (token instanceof HTMLInputElement) body.set("csrf_token", token.value);
  return fetchPage(action, { method: "POST", body }, TIMEOUT_MS);
}
