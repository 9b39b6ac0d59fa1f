// Makes the new-game page smoother: the preview follows the choices, and seats can be moved.

import "./sync/site.js";
import { _ } from "./wording/language.js";

const TYPING_PAUSE_MS = 200;

const form = /** @type {HTMLFormElement} */ (document.forms.namedItem("new-game"));
/** @type {HTMLInputElement[]} */
const boxes = Array.from(form.querySelectorAll("[name=player]"));
/** @type {HTMLSelectElement} */
const dealer = form.first_dealer;

let timer = 0;
/** @type {AbortController | undefined} */
let request;

async function preview() {
  request = new AbortController();
  const body = new URLSearchParams({ preview: "" });
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  const text = await fetch(form.action, { method: "POST", body, signal: request.signal })
    .then((reply) => reply.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  const basedOn = page.querySelector("[name=based_on]")?.getAttribute("value");
  if (basedOn && basedOn !== form.based_on.value) takeRules(page);
  for (const fresh of page.querySelectorAll("[data-follows]")) {
    const shown = document.getElementById(fresh.id);
    if (shown && shown.innerHTML !== fresh.innerHTML) shown.replaceChildren(...fresh.childNodes);
  }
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

function nameTheDealers() {
  boxes.forEach((box, seat) => {
    const option = dealer.querySelector(`[value="${seat}"]`);
    if (!(option instanceof HTMLOptionElement)) return;
    option.textContent = box.value.trim() || _("Player {number}", { number: seat + 1 });
    option.hidden = option.disabled = !box.value.trim() && !option.selected;
  });
}

/** @param {number} pause */
function changed(pause = TYPING_PAUSE_MS) {
  const seated = boxes.map((box) => box.value.trim().toLowerCase());
  /** @type {NodeListOf<HTMLButtonElement>} */
  const chips = form.querySelectorAll("[name=seat]");
  for (const chip of chips) chip.disabled = seated.includes(chip.value.toLowerCase());
  nameTheDealers();
  // An answer about the form as it was would overwrite what has been typed since.
  request?.abort();
  clearTimeout(timer);
  timer = setTimeout(preview, pause);
}

/** @param {string} name */
function takeSeat(name) {
  if (boxes.some((box) => box.value.trim().toLowerCase() === name.toLowerCase())) return;
  const empty = boxes.find((box) => !box.value.trim());
  if (empty) empty.value = name;
}

// Give each box the name of another seat. The first deal stays with its player.
/** @param {number[]} seats */
function reseat(seats) {
  const names = boxes.map((box) => box.value);
  for (const [seat, box] of boxes.entries()) box.value = names[seats[seat]] ?? "";
  if (/^\d+$/.test(dealer.value)) {
    const seat = seats.indexOf(Number(dealer.value));
    dealer.value = seat < 0 ? "" : String(seat);
  }
  changed();
}

form.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  if (button.name === "seat" || button.name === "same_players") {
    event.preventDefault();
    button.value.split("\n").forEach(takeSeat);
    return changed();
  }
  const action = button.dataset.seat;
  if (!action) return;
  const seat = boxes.findIndex((box) => button.parentElement?.contains(box));
  const seats = [...boxes.keys()];
  seats.splice(seat, 1);
  if (action === "up") seats.splice(seat - 1, 0, seat);
  reseat(seats);
});

// Enter after a name goes to the next box, and in an empty box starts the game. In any other
// field it shows what the rules come to.
form.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !(field instanceof HTMLInputElement)) return;
  event.preventDefault();
  const seat = boxes.indexOf(field);
  if (seat < 0) changed(0);
  else if (field.value.trim() && boxes[seat + 1]) boxes[seat + 1].focus();
  else document.getElementById("start")?.click();
});
for (const box of boxes.slice(0, -1)) box.enterKeyHint = "next";

form.addEventListener("input", ({ target }) => {
  changed(target instanceof HTMLInputElement && target.type === "text" ? TYPING_PAUSE_MS : 0);
});
document.documentElement.classList.add("script");
nameTheDealers();
