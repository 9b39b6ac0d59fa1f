// What only a secure context offers: a screen that stays on, and pages kept for a dead spot.

import { isOver, one } from "../screens/screen.js";

const PAGES = "pages";
const MOST_PAGES = 12;
const QUIET_MS = 2000;

/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;
async function stayAwake() {
  const isWanted = !document.hidden && !isOver();
  if (!isWanted) return (await lock)?.release();
  const asked = lock;
  if ((await asked)?.released === false || lock !== asked) return;
  lock = navigator.wakeLock?.request("screen").catch(() => null);
}

// The page and the sheet are fetched once the taps pause, so that they never delay one.
let timer = 0;
function keepCopiesSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => keepCopies().catch(() => {}), QUIET_MS);
}

async function keepCopies() {
  const cache = await caches.open(PAGES);
  const sheet = one('a[href$="/sheet#latest"]');
  const pages = [location.pathname];
  if (sheet instanceof HTMLAnchorElement) pages.push(sheet.pathname);
  await cache.addAll(pages);
  for (const old of (await cache.keys()).slice(0, -MOST_PAGES)) cache.delete(old);
}

export function settleIn() {
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
  // WebKit gives the first lock only after a tap, and an iPhone sends no click from plain text.
  for (const event of ["shown", "touchend", "click"]) addEventListener(event, stayAwake);
  if (!navigator.serviceWorker) return;
  const files = performance.getEntriesByType("resource").map((file) => file.name);
  const address = new URL("../../../service-worker.js", import.meta.url);
  navigator.serviceWorker.register(address).catch(() => {});
  navigator.serviceWorker.ready.then((worker) => worker.active?.postMessage(files));
  addEventListener("shown", keepCopiesSoon);
  keepCopiesSoon();
}
