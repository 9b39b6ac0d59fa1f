// Makes the server's New game smoother: the preview follows the choices, and seats can be moved.

import { takeOver } from "./phone.js";
import { parse } from "./screens/screen.js";
import { arrangeSeats, fieldsOf, takeFollowers } from "./screens/seats.js";

const CARRIED = ["player", "first_dealer", "preset", "cards"];
const PATIENCE_MS = 5000;

const form = /** @type {HTMLFormElement} */ (document.forms.namedItem("new-game"));

let timer = 0;
let isServerAway = false;
/** @type {AbortController | undefined} */
let request;

async function preview() {
  request = new AbortController();
  const { signal } = request;
  const body = new URLSearchParams([...fieldsOf(form), ["preview", ""]]);
  // A server that hangs is as good as away, until it answers.
  const patience = setTimeout(() => (isServerAway = true), PATIENCE_MS);
  const text = await fetch(form.action, { method: "POST", body, signal })
    .then((reply) => reply.text())
    .catch(() => "");
  clearTimeout(patience);
  if (signal.aborted) return;
  const page = parse(text);
  const basedOn = page.querySelector("[name=based_on]")?.getAttribute("value");
  isServerAway = !page.getElementById("new-game");
  if (basedOn && basedOn !== form.based_on.value) takeRules(page);
  takeFollowers(page);
}

// Other rules bring their own value for every field that nobody changed. The fields stay in
// place, so that the focus and the open topics do.
/** @param {Document} page */
function takeRules(page) {
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const controls = page.querySelectorAll("#changes :is(select, input:not([type=radio]), input:checked)");
  for (const fresh of controls) {
    const [shown, value] = [form[fresh.name], fresh.value];
    if (shown.value === value) continue;
    if (shown instanceof HTMLSelectElement) shown.replaceChildren(...fresh.childNodes);
    shown.value = value;
  }
}

arrangeSeats(form, (pause) => {
  // An answer about the form as it was would overwrite what has been typed since.
  request?.abort();
  clearTimeout(timer);
  timer = setTimeout(preview, pause);
});

// If the connection went while the names were typed, they are carried to the phone's own New game.
form.addEventListener("submit", (event) => {
  if (event.submitter?.id !== "start" || (navigator.onLine && !isServerAway)) return;
  event.preventDefault();
  const carried = [...fieldsOf(form)].filter(([name]) => CARRIED.includes(name));
  history.replaceState(null, "", `?${new URLSearchParams(carried)}`);
  takeOver(true).catch(() => form.submit());
});
