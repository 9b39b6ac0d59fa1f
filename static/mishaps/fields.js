// Showing and reading a form's fields. It mirrors fields.py, choices.py and mishap.py in web/forms/.

import { allow } from "../engine/checks/mishaps.js";
import { Refusal, refuse } from "../engine/checks/refusal.js";
import { _, quoted } from "../wording/language.js";

const [MOST_RADIOS, MOST_DIGITS] = [4, 9];

/** It mirrors rules/numbers.py. @param {string} typed */
export function wholeNumber(typed) {
  const text = typed.normalize("NFKC").trim().replaceAll("−", "-");
  if (!/^[+-]?\p{Nd}+$/u.test(text)) refuse(_("{text} isn't a whole number.", { text: quoted(typed.trim()) }));
  if (text.length > MOST_DIGITS) refuse(_("{text} is too large a number.", { text: quoted(text) }));
  return Number(text.replace(/\p{Nd}/gu, westernDigit));
}

/** Every script's digits stand in Unicode in a run from zero to nine. @param {string} digit */
function westernDigit(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(Number(digit.codePointAt(0)) - before - 1))) before += 1;
  return String(before % 10);
}

/** @param {string} name @param {string} label @param {Field["options"]} options @param {number} [chosen] @returns {Field} */
export const numberChoice = (name, label, options, chosen) => ({ name, label, options, chosen, read: wholeNumber });

/** @param {Sheet} sheet @param {number[]} players */
export const whoChoice = ({ names }, players) =>
  numberChoice(
    "player",
    _("Who"),
    players.map((player) => [player, names[player]]),
  );

/** @param {string} label */
export const needsAnAnswer = (label) => refuse(_("{label}: this needs an answer.", { label }));

/** @param {Questionnaire} questionnaire @returns {MishapForm} */
export function formOf({ title, intro, button = _("Save"), fields, mishap }) {
  return {
    title,
    page(sent) {
      const questions = fields.map((field) => question(field, sent));
      return { template: "game/mishap.html", values: { form: { title, intro, button, questions } } };
    },
    move(sheet, sent) {
      /** @type {Answers} */
      const answers = {};
      for (const field of fields) {
        const { value, problem } = answerTo(field, sent);
        if (problem) refuse(_("{label}: {problem}", { label: field.label, problem }));
        answers[field.name] = value;
      }
      /** @param {string} name */
      const required = (name) => answers[name] ?? needsAnAnswer(fields.filter((one) => one.name === name)[0].label);
      return [allow(sheet, mishap(answers, required, sheet))];
    },
  };
}

/** A field that isn't sent keeps its default. @param {Field} field @param {URLSearchParams} sent */
function answerTo({ name, chosen = "", read }, sent) {
  const text = sent.get(name) ?? String(chosen);
  try {
    if (!read) return { text, value: text };
    return { text, value: text.trim() ? read(text) : null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { text, problem: error.message };
  }
}

/** @param {Field} field @param {URLSearchParams} sent */
function question(field, sent) {
  const { text: answer, problem } = answerTo(field, sent);
  const shown = { ...field, answer, isWrong: Boolean(problem) };
  if (!field.options) return shown;
  const options = field.options.map(([value, label]) => [String(value), label]);
  const asRadios = field.asRadios ?? options.length <= MOST_RADIOS;
  const isOffered = options.some(([value]) => value === answer);
  if (!isOffered && (answer || !asRadios)) options.unshift([answer, answer || "–"]);
  return { ...shown, options, asRadios };
}
