// The table screen and the end screen: each tap is checked, stored and drawn, and then sent.

import * as play from "../engine/checks/play.js";
import { Refusal } from "../engine/checks/refusal.js";
import { syncNow } from "../sync/background.js";
import { afterMove, playable } from "../sync/saved-game.js";
import { browserStorage, isStatic, storage } from "../sync/site.js";
import "../templates/table.js";
import { whoMissed } from "../wording/entries.js";
import { _, listed, ngettext, ordinal } from "../wording/language.js";
import { keepAwake } from "./device.js";
import { gameValues } from "./game-page.js";
import { render } from "./jinja.js";
import * as keyboard from "./keyboard.js";
import { DOUBLE_TAP_MS, rest, restLateCount } from "./resting.js";
import { dropQuery, open, redraw, visit } from "./router.js";
import { afterPainting, all, notify, one, parse, showBeside } from "./screen.js";
import { answerTap } from "./sound.js";
import { endsAHand, lateCount, tableScreen } from "./table-screen.js";

/** @typedef {import("./router.js").Visit} Visit */

const MOST_NAMES_ON_A_KEY = 3;
const OTHER_PAGES_AFTER_MS = 1000;

let isListening = false;
// The end screen and the sheet are fetched once the table is in view.
let hasOtherPages = false;
const otherPages = () => import("./other-pages.js").then(() => (hasOtherPages = true));

/** @param {Visit} visit */
export function prepare({ saved }) {
  if (!isListening) listen();
  return saved && playable(saved).sheet.finished ? otherPages() : undefined;
}

/** @param {Visit} visit */
export function draw({ saved, query }) {
  if (!saved) return null;
  const values = { ...gameValues(saved), asks_trump: asksTrump(query), ticked: ticked() };
  const [{ sheet }, latest] = [values, saved.entries.at(-1)];
  if (!sheet.turn) {
    if (hasOtherPages)
      return { template: "game/end.html", values: { ...values, hand_just_ended: endsAHand(sheet, latest) } };
    open();
    return null;
  }
  const player = Number(query.get("player") ?? -1);
  const turn = query.has("bid") ? play.bidTurnFor(sheet, player) : play.turnFor(sheet, player);
  return { template: "game/table.html", values: { ...values, screen: tableScreen(sheet, turn, latest) } };
}

/** @param {Visit} visit */
export function drawn({ saved }) {
  if (!saved) return;
  const { sheet, awaited } = playable(saved);
  const names = listed(awaited.map((player) => sheet.names[player]));
  notify(
    "awaited",
    names && _("Waiting for the server, which has the bid of {names}. With no connection, enter it again.", { names }),
  );
  nameTheMisses();
  if (sheet.finished) import("./borrowed.js").then(({ borrow }) => borrow(saved, "", ".story", ".finale .downloads"));
  afterPainting(() => one("#side")?.offsetWidth && otherPages().then(showSheetBeside));
}

/** @param {Visit} visit @param {HTMLFormElement} form @param {HTMLButtonElement} key */
export function submit({ saved }, form, key) {
  if (!saved) return false;
  if (form.id === "again") import("./new-game.js").then(({ playAgain }) => playAgain(saved));
  if (form.id !== "tap") return form.id === "again";
  const place = key.getBoundingClientRect();
  try {
    // Another tab may have changed the game since this one was drawn.
    if (Number(form.sequence.value) !== saved.entries.length) play.movedOn();
    const next = afterMove(saved, (sheet) => [entryFor(sheet, form, key)]);
    storage.save(next);
    const [{ sheet }, entry] = [playable(next), next.entries.at(-1)];
    restLateCount(one(`.pad [name=tricks][value="${lateCount(sheet, entry)}"]`));
    one("#more")?.removeAttribute("open");
    for (const box of all("[name=missed]")) box.remove();
    dropQuery();
    redraw();
    rest(place, DOUBLE_TAP_MS);
    answerTap(endsAHand(sheet, entry));
    afterPainting(() => syncNow(saved.address));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    redraw({ refusal: error.message });
  }
  return true;
}

/** It mirrors forms/tap.py. @param {Sheet} sheet @param {HTMLFormElement} form @param {HTMLButtonElement} key */
function entryFor(sheet, form, { name, value }) {
  const player = form.player ? Number(form.player.value) : undefined;
  if (name === "bid") return play.bid(sheet, Number(value), player);
  if (name === "tricks") return play.tricks(sheet, Number(value), player);
  if (name === "taker") return play.tricks(sheet, 1, Number(value));
  if (name === "done") return play.misses(sheet, ticked());
  if (name === "trump") return play.trump(sheet, value);
  return name === "undo" ? play.undo(sheet) : play.end(sheet);
}

const ticked = () => all("[name=missed]:checked").map((box) => Number(box.getAttribute("value")));

function nameTheMisses() {
  const names = all("[name=missed]:checked").map((box) => one(".name", box.closest("li") ?? box)?.textContent ?? "");
  let text = names.length ? whoMissed(names) : _("Score the hand");
  if (names.length > MOST_NAMES_ON_A_KEY) text = ngettext("{n} player missed", "{n} players missed", names.length);
  one("[name=done]")?.replaceChildren(text);
}

/** @param {URLSearchParams} query */
function asksTrump(query) {
  const [choice, kept] = [query.get("trumps"), browserStorage()?.getItem("setting trumps")];
  if (choice && choice !== kept) {
    browserStorage()?.setItem("setting trumps", choice);
    one("#more")?.removeAttribute("open");
    // The server keeps the choice in a cookie, so that its page is like the one drawn over it.
    if (!isStatic) fetch(location.href, { method: "HEAD" }).catch(() => {});
  }
  return (choice ?? kept) !== "off";
}

function showSheetBeside() {
  const { saved } = visit();
  if (saved) showBeside(parse(render("game/sheet.html", gameValues(saved)).body));
}

function getReady() {
  // They must come while there is a connection, and be ready for the last tap.
  otherPages().catch(() => {});
  // A browser loads a language's data on first use, which would hold up the end of the first hand.
  listed([ordinal(1), ordinal(2)]);
}

// Not as it loads, since a watcher's page loads it too.
function listen() {
  isListening = true;
  addEventListener("change", nameTheMisses);
  addEventListener("resize", () => one("#side") && !one("#side .paper") && drawn(visit()));
  keyboard.listen();
  keepAwake();
  addEventListener("shown", () => setTimeout(getReady, OTHER_PAGES_AFTER_MS), { once: true });
}
