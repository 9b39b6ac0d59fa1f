// When the server won't take this phone's entries: show both versions, and do as the table chooses.

import { GameRecord } from "../engine/record.js";
import { syncNow } from "../sync/background.js";
import { stored } from "../sync/saved-game.js";
import { root, storage } from "../sync/site.js";
import { choose, differences } from "../sync/versions.js";
import "../templates/others.js";
import { latest } from "../wording/entries.js";
import { go } from "./router.js";

const MOST_LINES = 6;

/** @param {import("./router.js").Visit} visit */
export function draw({ saved }) {
  if (!saved?.trouble) return null;
  const { trouble, address, entries, confirmed } = saved;
  const server = trouble.kind === "conflict" ? trouble.theirs : null;
  const { shared, ours, theirs } = differences(
    saved,
    server ?? { ...saved, revision: 0, keeps_score: true, first: 0, entries: entries.slice(0, confirmed) },
  );
  const values = {
    trouble,
    game: `${root}/games/${address}`,
    ours: version(saved, shared, ours),
    theirs: server && version(server, shared, theirs),
  };
  return { template: "phone/trouble.html", values };
}

/** @param {Saved | ServerGame} game @param {Timed[]} shared @param {Timed[]} own */
function version(game, shared, own) {
  /** @param {Timed} _entry @param {number} index */
  const line = (_entry, index) =>
    latest(new GameRecord({ ...game.start, entries: [...shared, ...own.slice(0, index + 1)] }));
  return {
    sheet: stored(game).sheet,
    lines: own.slice(0, MOST_LINES).map(line),
    more: Math.max(0, own.length - MOST_LINES),
  };
}

/** @param {import("./router.js").Visit} visit @param {HTMLFormElement} _form @param {HTMLButtonElement} key */
export function submit({ saved }, _form, { name }) {
  if (!saved?.trouble) return true;
  const address = choose(storage, saved, name);
  syncNow(address);
  const isGone = saved.trouble.kind === "deleted" && address === saved.address;
  go(isGone ? "/" : `/games/${address}`, { replace: true });
  return true;
}
