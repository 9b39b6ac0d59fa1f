// Which form a page has, and what becomes of it when it is sent. It mirrors web/views/mishaps.py.

import { sheetAfter } from "../engine/checks/mishaps.js";
import { Refusal, refuse } from "../engine/checks/refusal.js";
import { afterMove, stored } from "../sync/saved-game.js";
import { _ } from "../wording/language.js";
import { warnings } from "../wording/mishaps.js";
import { correctionForm } from "./correction-form.js";
import { formOf } from "./fields.js";
import { adjust, misdeal } from "./hand-forms.js";
import { replan } from "./length-form.js";
import { join, leave, sitOut } from "./player-forms.js";

/** @typedef {{template: string, values: object}} Drawing */

/** @type {Record<string, (stored: Stored) => Questionnaire>} */
const FORMS = { misdeal, penalty: adjust, join, leave, "sit-out": sitOut, hands: replan };

/** @param {Stored} shown @param {string} path @param {URLSearchParams} query @returns {MishapForm} */
export function formAt(shown, path, query) {
  const last = path.slice(path.lastIndexOf("/") + 1);
  if (last in FORMS) return formOf(FORMS[last](shown));
  if (shown.sheet.rows[Number(last) - 1]) return correctionForm(shown, Number(last), query);
  const [title, refusal] = [_("Correct a hand"), _("This game has no such hand or page.")];
  return {
    title,
    page: () => ({ template: "game/mishap.html", values: { form: { title }, refusal } }),
    move: () => refuse(refusal),
  };
}

/**
 * Keep the change and give nothing, or give the page that asks again.
 * @param {Saved} saved @param {MishapForm} form @param {URLSearchParams} sent @param {(next: Saved) => void} keep
 * @returns {Drawing | null}
 */
export function answer(saved, form, sent, keep) {
  if (sent.has("edit")) return form.page(sent);
  try {
    if (Number(sent.get("sequence")) !== saved.entries.length)
      refuse(_("The game has moved on, so nothing was saved. Check this and send it again."));
    const { sheet } = stored(saved);
    const mishaps = form.move(sheet, sent);
    if (!mishaps.length) return sent.has("show") ? null : refuse(_("That is what the sheet already says."));
    const found = sent.has("confirmed") ? [] : warningsOf(sheet, mishaps);
    if (found.length) return { template: "game/caution.html", values: { form, sent, warnings: found } };
    keep(afterMove(saved, () => mishaps));
    return null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { template, values } = form.page(sent);
    return { template, values: { refusal: error.message, ...values } };
  }
}

/** @param {Sheet} sheet @param {PhoneMishap[]} mishaps */
function warningsOf(sheet, mishaps) {
  const found = [];
  for (const mishap of mishaps) {
    found.push(...warnings(sheet, mishap));
    sheet = sheetAfter(sheet, mishap);
  }
  return found;
}
