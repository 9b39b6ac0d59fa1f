// Saves games one after another, and says which were refused and which are kept.

import { readFileSync } from "node:fs";
import { Refusal } from "../../../static/engine/checks/refusal.js";
import { GameStorage } from "../../../static/sync/storage.js";
import { fakeStorage } from "./fake-storage.js";

const { room, is_absent, games } = JSON.parse(readFileSync(0, "utf8"));
const items = is_absent ? undefined : fakeStorage(room ?? Infinity);
const storage = new GameStorage(items, "/ours");
if (items) Object.assign(items, { "game /ours torn": "{", "game /theirs other": "{}" });

const refusals = games.map((game) => {
  try {
    storage.save(game);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
});
storage.keepAtMost();
const isOtherSitesKept = items?.["game /theirs other"] === "{}";
process.stdout.write(JSON.stringify({ refusals, kept: storage.all(), isOtherSitesKept }));
