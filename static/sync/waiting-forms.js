// Forms that wait for a connection: a seat's bid, and the taps that the released script kept.
// Each has the number of its question, so the server records it once, and for no other.

import { fetchPage, notify, one } from "../screens/screen.js";
import { _ } from "../wording/language.js";
import { browserStorage, server } from "./site.js";

const PREFIX = "outbox ";
const PATIENCE_MS = 6000;

/** @typedef {{action: string, fields: Record<string, string>, label: string}} Form */

/** Without storage, forms are still sent for as long as the page is open. @type {Record<string, string>} */
const unstored = {};
let sending = Promise.resolve();

/** @param {string} key @returns {Form[]} */
const waitingUnder = (key) => JSON.parse(unstored[key] ?? browserStorage()?.getItem(key) ?? "[]");

/** @param {string} key @param {Form[]} forms */
function keep(key, forms) {
  unstored[key] = JSON.stringify(forms);
  try {
    if (forms.length) localStorage.setItem(key, unstored[key]);
    else localStorage.removeItem(key);
    delete unstored[key];
  } catch {}
}

/** @param {string} action */
export const isWaiting = (action) => waitingUnder(PREFIX + action).length > 0;

/** @param {Form} form */
export function sendForm(form) {
  keep(PREFIX + form.action, [form]);
  return sendWaitingForms();
}

/** The page that answers each is passed on in the event "form-answered". */
export function sendWaitingForms() {
  const keys = () =>
    [...new Set([browserStorage() ?? {}, unstored].flatMap(Object.keys))].filter((key) => key.startsWith(PREFIX));
  sending = sending.then(async () => {
    for (const key of keys()) await sendAll(key).catch(() => dispatchEvent(new Event("form-waits")));
  });
  return sending;
}

/** @param {string} key */
async function sendAll(key) {
  for (let forms = waitingUnder(key); forms.length; forms = waitingUnder(key)) {
    let reply = await send(forms[0], server.token || (await server.freshToken()));
    if (reply.status === 400) reply = await send(forms[0], await server.freshToken());
    const isTaken = reply.status === 200;
    keep(key, isTaken ? forms.slice(1) : []);
    dispatchEvent(new CustomEvent("form-answered", { detail: { action: forms[0].action, page: reply.page } }));
    const why = one(".refusal", reply.page)?.textContent ?? "";
    const lost = _("Not recorded: {taps}.", { taps: forms.map((form) => form.label).join(", ") });
    if (!isTaken) notify("dropped", `${lost} ${why}`);
  }
}

/** @param {Form} form @param {string} csrf_token */
function send({ action, fields }, csrf_token) {
  if (!csrf_token) throw new Error("There is no connection.");
  return fetchPage(action, { method: "POST", body: new URLSearchParams({ ...fields, csrf_token }) }, PATIENCE_MS);
}
