// Messages, lists and numbers in the reader's language. It mirrors scorekeeper/language/.

/** @typedef {Record<string, unknown>} Values */

let code = "en";
/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};

/**
 * The server's translations, by message. One with plurals has a text for each of CLDR's forms.
 * @param {string} language @param {typeof catalogue} translations
 */
export function speak(language, translations) {
  [code, catalogue] = [language, translations];
}

// Our English is British: 25 Dec 2024, and no comma before "and".
const locale = () => (code === "en" ? "en-GB" : code);

/** @param {string} message */
export const translated = (message, context = "") =>
  String(catalogue[context ? `${context}\u0004${message}` : message] ?? message);

/** @param {string} singular @param {string} plural @param {number} n */
export function translatedPlural(singular, plural, n) {
  const forms = catalogue[`${singular}\u0000${plural}`];
  if (typeof forms !== "object") return n === 1 ? singular : plural;
  return forms[new Intl.PluralRules(locale()).select(n)] ?? forms.other;
}

/** @param {string} text @param {Values} values */
export const filledIn = (text, values) => text.replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));

/** @param {string} message @param {Values} values */
export const _ = (message, values = {}) => filledIn(translated(message), values);

/** @param {string} singular @param {string} plural @param {number} n @param {Values} values */
export const ngettext = (singular, plural, n, values = {}) =>
  filledIn(translatedPlural(singular, plural, n), { n, ...values });

/** @param {string} context @param {string} message @param {Values} values */
export const pgettext = (context, message, values = {}) => filledIn(translated(message, context), values);

/** @param {unknown[]} things @param {"and" | "or"} joiner */
export function listed(things, joiner = "and") {
  if (things.length < 2) return things.join("");
  const type = joiner === "or" ? "disjunction" : "conjunction";
  return new Intl.ListFormat(locale(), { type }).format(things.map(String));
}

/** @type {Map<string, Intl.PluralRules>} */
const ordinalRules = new Map();

/** @param {number} n */
export function ordinal(n) {
  // Making the rules takes longer than all the rest of a row.
  const rules = ordinalRules.get(code) ?? new Intl.PluralRules(locale(), { type: "ordinal" });
  ordinalRules.set(code, rules);
  const form = rules.select(n);
  if (form === "one") return pgettext("ordinal, CLDR's form one", "{n}st", { n });
  if (form === "two") return pgettext("ordinal, CLDR's form two", "{n}nd", { n });
  if (form === "few") return pgettext("ordinal, CLDR's form few", "{n}rd", { n });
  return pgettext("ordinal, any other form", "{n}th", { n });
}

/** @param {number} points */
export const figure = (points) => String(points).replace("-", "−");

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : figure(points));

/** @param {number} number */
export const grouped = (number) => number.toLocaleString(locale());

/** @param {string} date As 2024-12-25. */
export const day = (date) => new Date(date).toLocaleDateString(locale(), { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} text */
export function quoted(text) {
  const letters = [...text].map((letter) => (/[\p{C}\p{Z}]/u.test(letter) && letter !== " " ? "?" : letter));
  return _("“{text}”", { text: letters.slice(0, 40).join("") + (letters.length > 40 ? "…" : "") });
}
