// Keeps the server's preview of a form's rules in step with its fields.

import { parse } from "./screen.js";
import { fieldsOf, takeFollowers } from "./seats.js";

const PATIENCE_MS = 5000;

export class Preview {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.timer = 0;
    this.request = new AbortController();
    this.isServerAway = false;
  }

  /** @param {number} pauseMs */
  refreshAfter(pauseMs) {
    // An answer about the form as it was would overwrite what has been typed since.
    this.request.abort();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), pauseMs);
  }

  async refresh() {
    this.request = new AbortController();
    const [form, signal] = [this.form, this.request.signal];
    const body = new URLSearchParams([...fieldsOf(form), ["preview", ""]]);
    // A server that hangs is as good as away, until it answers.
    const patience = setTimeout(() => (this.isServerAway = true), PATIENCE_MS);
    const text = await fetch(form.action, { method: "POST", body, signal })
      .then((reply) => reply.text())
      .catch(() => "");
    clearTimeout(patience);
    if (signal.aborted) return;
    const page = parse(text);
    const basedOn = page.querySelector("[name=based_on]")?.getAttribute("value");
    this.isServerAway = !page.getElementById("new-game");
    if (basedOn && basedOn !== form.based_on.value) takeRules(form, page);
    takeFollowers(page);
  }
}

// Other rules bring their own value for every field that nobody changed. The fields stay in
// place, so that the focus and the open topics do.
/** @param {HTMLFormElement} form @param {Document} page */
function takeRules(form, page) {
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const controls = page.querySelectorAll("#changes :is(select, input:not([type=radio]), input:checked)");
  for (const fresh of controls) {
    const [shown, value] = [form[fresh.name], fresh.value];
    if (shown.value === value) continue;
    if (shown instanceof HTMLSelectElement) shown.replaceChildren(...fresh.childNodes);
    shown.value = value;
  }
}
