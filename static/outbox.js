// Taps that the server hasn't confirmed. They outlive a reload and are sent in order. Each has
// the sequence number of its question, so the server records it once, and for no other question.

import { Fault, all, fetchPage, fingerLifted, notify, one, pause, show, twinOf } from "./screen.js";

const TIMEOUT_MS = 6000;
const RETRY_MS = 1000;
const NO_SERVER = "The server can't be reached.";

const store = `outbox ${one("#tap")?.action ?? location.origin + location.pathname}`;
let taps = [];
let failing = "";
let flushing = false;

export const isEmpty = () => !taps.length;
const labelsOf = (some) => some.map((tap) => tap.label).join(", ");

function keep(remaining) {
  taps = remaining;
  try {
    if (taps.length) localStorage.setItem(store, JSON.stringify(taps));
    else localStorage.removeItem(store);
  } catch {} // Without storage, taps are still sent for as long as the page is open.
}

export function resume() {
  try {
    taps = JSON.parse(localStorage.getItem(store)) ?? [];
  } catch {}
  showUnsaved();
  flush();
}

// The questions of this phase that no waiting tap answers. The server listed them.
function openQuestions() {
  const questions = JSON.parse(one(".pad")?.dataset.questions ?? "[]");
  const mine = one("[data-own-seat]") ? questions.slice(0, 1) : questions;
  return mine.filter(([player]) => !taps.some((tap) => tap.fields.player === player));
}

// After any other kind of tap, only the server knows what the next question is.
const canGoOn = () => taps.every(({ name }) => ["bid", "tricks", "trump"].includes(name));

export function add(key) {
  const [question] = key.closest(".pad") ? openQuestions() : [];
  if (taps.length && !(canGoOn() && (question || key.name === "trump"))) return;
  const sequence = taps.length ? taps.at(-1).fields.sequence + 1 : Number(key.form.sequence.value);
  const answer = { [key.name]: key.value, ...(question && { player: question[0] }) };
  const fields = { sequence, csrf_token: key.form.csrf_token.value, ...answer };
  const label = question ? `${question[1]} ${key.value}` : key.name === "trump" ? key.value : key.textContent;
  keep([...taps, { name: key.name, value: key.value, action: key.form.action, fields, label }]);
  one("#more")?.removeAttribute("open");
  showUnsaved();
  flush();
}

function showUnsaved() {
  if (!taps.length) return;
  const [next] = canGoOn() ? openQuestions() : [];
  const waiting = `${failing ? "Not saved" : "Saving"}: ${labelsOf(taps)}`;
  one("#screen").classList.add("sending");
  one("#screen").classList.toggle("waiting", !next);
  for (const key of all(".pressed")) key.classList.remove("pressed");
  twinOf(taps.at(-1))?.classList.add("pressed");
  one("#question p")?.replaceChildren(waiting);
  if (next) ask(...next);
  notify("unsent", failing && `Not saved yet. ${failing} The tap is kept here and sent when it can be.`);
}

// Ask the next player at once. Which keys are off for them, the server will say.
function ask(player, name, question) {
  one("#question bdi").textContent = name;
  one("#question h2 span").textContent = question;
  for (const line of all("[data-player]")) line.classList.toggle("asked", line.dataset.player == player);
  for (const key of all(".pad .forbidden")) key.disabled = false;
  for (const key of all(".pad button")) key.classList.remove("forbidden", "exact");
}

async function flush() {
  if (flushing) return;
  flushing = true;
  let hasFreshToken = false;
  while (taps.length) {
    const reply = await send(taps[0]).catch((error) => error);
    failing = reply instanceof Fault ? reply.message : reply.page ? "" : NO_SERVER;
    if (failing) {
      showUnsaved();
      await pause(RETRY_MS);
      continue;
    }
    await fingerLifted();
    // The page had expired. The reply brings a new token, which gets one try.
    hasFreshToken = reply.status === 400 && !hasFreshToken;
    if (hasFreshToken) one(".notice", reply.page)?.remove();
    settle(reply, hasFreshToken);
  }
  flushing = false;
}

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
  const why = status === 200 ? "The hand was already complete. " : "";
  notify("dropped", lost.length && `${why}Not recorded: ${labelsOf(lost)}.`);
}

// The page's token is the fresher, but a seat's page has none once its bid is in.
function send({ action, fields }) {
  const csrf_token = one("[name=csrf_token]")?.value ?? fields.csrf_token;
  const body = new URLSearchParams({ ...fields, csrf_token });
  return fetchPage(action, { method: "POST", body }, TIMEOUT_MS);
}
