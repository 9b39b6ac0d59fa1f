// The rules and the regulars to start a game with, as the server last gave them.

import { browserStorage, isStatic, root, server } from "./site.js";

const KEY = `kit ${root}`;

/** @returns {Kit | null} */
export const kit = () =>
  JSON.parse((isStatic ? document.getElementById("kit")?.textContent : browserStorage()?.getItem(KEY)) ?? "null");

export async function refreshKit() {
  const reply = await server.ask("/kit.json");
  try {
    if (reply.kit) localStorage.setItem(KEY, JSON.stringify({ ...reply.kit, at: Date.now() }));
  } catch {} // The games need the room more, and the last kit stays.
}
