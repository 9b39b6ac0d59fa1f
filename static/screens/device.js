// Keeps the screen on while a game is played. Only a secure context offers that.

import { one } from "./screen.js";

/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;
async function stayAwake() {
  const isWanted = !document.hidden && Boolean(one("#screen:not([data-over])"));
  if (!isWanted) return (await lock)?.release();
  const asked = lock;
  if ((await asked)?.released === false || lock !== asked) return;
  lock = navigator.wakeLock?.request("screen").catch(() => null);
}

export function keepAwake() {
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
  // WebKit gives the first lock only after a tap, and an iPhone sends no click from plain text.
  for (const event of ["shown", "touchend", "click"]) addEventListener(event, stayAwake);
}
