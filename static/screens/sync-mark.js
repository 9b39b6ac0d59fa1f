// The quiet mark that says whether the server has everything, and the news that it sends.

import { outcomes } from "../sync/background.js";
import { isStatic, storage } from "../sync/site.js";
import { hasUnsent } from "../sync/storage.js";
import { _, listed } from "../wording/language.js";
import { restIfAskedAnew } from "./resting.js";
import { addressHere, confirm, isDrawn, open, redraw } from "./router.js";
import { fingerLifted, notify, one, revisionOf } from "./screen.js";

/** An entry that has no answer may have arrived all the same, so "not saved" is never said. @param {Saved} saved */
function state(saved) {
  const outcome = outcomes.get(saved.address);
  if (isStatic) return ["phone", _("Kept on this phone only")];
  if (!hasUnsent(saved))
    return outcome?.reached === false ? ["away", _("All saved. No connection now")] : ["saved", _("All saved")];
  if (outcome?.reached !== false) return ["sending", _("Saving…")];
  return ["waiting", _("Saved on this phone")];
}

function showMark() {
  const saved = isDrawn() && storage.load(addressHere() ?? "");
  if (!saved || saved.trouble) return;
  const [kind, text] = state(saved);
  const mark = one("#sync") ?? Object.assign(document.createElement("small"), { id: "sync" });
  if (mark.dataset.state !== kind) [mark.dataset.state, mark.textContent] = [kind, text];
  if (!mark.isConnected) one(".bar")?.append(mark);
  notify("fault", outcomes.get(saved.address)?.problem ?? "");
}

/** @param {any} event */
async function showNews({ detail }) {
  if (detail.address !== addressHere() || !isDrawn()) return;
  // The server's page says what has become of the game.
  if (detail.isGone) return location.reload();
  await fingerLifted();
  const saved = storage.load(detail.address);
  if (saved?.trouble) return one("#trouble") || open();
  if (detail.onlyConfirms) confirm();
  else if (one("#screen") && revisionOf(document) !== saved?.revision) restIfAskedAnew(redraw);
  one("#screen")?.setAttribute("data-revision", String(saved?.revision));
  const names = listed(
    detail.alreadyIn?.map((/** @type {number} */ player) => one(`[data-player="${player}"] .name`)?.title) ?? [],
  );
  if (names) notify("doubled", _("The bid of {names} was already in, and stays as it was.", { names }));
  showMark();
}

addEventListener("shown", showMark);
addEventListener("synced", showNews);
// Another tab has changed a game.
addEventListener("storage", () => isDrawn() && one("#screen") && (redraw() || open()));
