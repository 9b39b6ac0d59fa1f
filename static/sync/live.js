// Following the game: ask for this page again, which costs next to nothing while it is unchanged.

import { restIfAskedAnew } from "../screens/resting.js";
import { Fault, fetchPage, fingerLifted, isOver, notify, one, revisionOf, show } from "../screens/screen.js";
import { _ } from "../wording/language.js";

const EVERY_MS = 1500;
const TIMEOUT_MS = 5000;
// The last tap of a game is sometimes undone, so a finished game is looked at a few more times.
const AFTER_THE_END_MS = [20_000, 40_000, 120_000];

let timer = 0;
let looking = false;
/** @type {unknown} */
let why;
let looksSinceEnd = 0;
let failures = 0;

async function look() {
  if (looking || document.hidden) return;
  looking = true;
  clearTimeout(timer);
  const startedAt = performance.now();
  why = await catchUp().then(
    () => null,
    (error) => error,
  );
  failures = why ? failures + 1 : 0;
  sayIfCutOff();
  looking = false;
  plan(performance.now() - startedAt);
}

function plan(spent = 0) {
  const mayRest = isOver() && !failures;
  looksSinceEnd = mayRest ? looksSinceEnd + 1 : 0;
  const wait = mayRest ? AFTER_THE_END_MS[looksSinceEnd - 1] : EVERY_MS - spent;
  clearTimeout(timer);
  if (wait !== undefined) timer = setTimeout(look, wait);
}

/** @param {Document} page */
const kindOf = (page) => one("#screen", page)?.classList[0];

async function catchUp() {
  const headers = { "If-None-Match": `W/"${revisionOf(document)}"` };
  const { status, page } = await fetchPage(location.href, { headers, cache: "no-store" }, TIMEOUT_MS);
  if (status === 304) return;
  if (status === 404) return location.reload();
  await fingerLifted();
  if (revisionOf(page) <= revisionOf(document)) return;
  if (kindOf(page) !== kindOf(document)) return location.reload();
  restIfAskedAnew(() => show(page));
}

function sayIfCutOff() {
  const isCutOff = failures > 1;
  const cause = why instanceof Fault ? why.message : _("No connection.");
  notify("cut-off", isCutOff ? _("{cause} This is the game as it last was.", { cause }) : "");
}

export function follow() {
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
  addEventListener("shown", () => looking || plan());
  sayIfCutOff();
  plan();
}
