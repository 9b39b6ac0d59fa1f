// Keeps this phone's games in step with the server, from whichever page is open.
// After each exchange it sends the event "synced", with the game's address and the outcome.

import { isStatic, server, storage } from "./site.js";
import { hasUnsent } from "./storage.js";
import { Sync } from "./sync.js";
import { sendWaitingForms } from "./waiting-forms.js";

const EVERY_MS = 1500;
const LONGEST_REST_MS = 15_000;

const sync = new Sync(storage, server);
/** @type {Map<string, Promise<import("./sync.js").Outcome>>} */
const underWay = new Map();
/** The last exchange for each game. @type {Map<string, import("./sync.js").Outcome>} */
export const outcomes = new Map();

/** Reading every game is slow, so a round asks only after these. @type {Set<string>} */
const waiting = new Set();

/** The followed game as the server last pushed it, while its stream is live. @type {Map<string, ServerGame>} */
export const pushed = new Map();

let followed = "";
let timer = 0;
let rest = EVERY_MS;

/** Ask for this game's news too, while it is on the screen. @param {string} address */
export function follow(address) {
  followed = address;
}

export const followedAddress = () => followed;

/** One exchange at a time for a game. Taps made meanwhile go in the next. @param {string} address @param {ServerGame} [news] @returns {Promise<import("./sync.js").Outcome>} */
export function syncNow(address, news) {
  if (isStatic) return Promise.resolve({ reached: false });
  const exchange = underWay.get(address) ?? exchangeAndTell(address, news);
  underWay.set(address, exchange);
  return exchange;
}

/** @param {string} address @param {ServerGame} [news] @returns {Promise<import("./sync.js").Outcome>} */
async function exchangeAndTell(address, news) {
  const outcome = await sync.exchange(address, news).catch((error) => ({ reached: false, problem: error.message }));
  underWay.delete(address);
  outcomes.set(address, outcome);
  dispatchEvent(new CustomEvent("synced", { detail: { address, ...outcome } }));
  const saved = storage.load(address);
  if (!saved || !isToSend(saved)) {
    waiting.delete(address);
    return outcome;
  }
  waiting.add(address);
  return outcome.reached ? syncNow(address) : outcome;
}

/** @param {Saved} saved */
const isToSend = (saved) => hasUnsent(saved) && !saved.trouble;

function findWaiting() {
  for (const saved of storage.all().reverse()) if (isToSend(saved)) waiting.add(saved.address);
}

async function round() {
  clearTimeout(timer);
  await sendWaitingForms();
  let reached = true;
  for (const address of new Set(followed && !document.hidden ? [...waiting, followed] : waiting)) {
    reached = (await syncNow(address, pushed.get(address))).reached && reached;
  }
  rest = reached || followed ? EVERY_MS : Math.min(rest * 2, LONGEST_REST_MS);
  clearTimeout(timer);
  timer = setTimeout(round, rest);
}

export function keepInStep() {
  if (isStatic) return;
  storage.keepAtMost();
  findWaiting();
  // Another tab may be closed before it has sent its taps.
  addEventListener("storage", findWaiting);
  addEventListener("online", round);
  document.addEventListener("visibilitychange", round);
  round();
}
