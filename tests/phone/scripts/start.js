// Starts games from a kit, and again from their ends. test_start.py compares them with Python's.

import { readFileSync } from "node:fs";
import { Refusal } from "../../../static/engine/checks/refusal.js";
import { replay } from "../../../static/engine/sheet.js";
import { again, start } from "../../../static/engine/start.js";

function answer({ game, agreement, settled, names }) {
  try {
    return game ? again(replay(game), agreement, () => settled) : start(names, agreement, settled);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
