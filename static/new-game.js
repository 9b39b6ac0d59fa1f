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

/** @param {string} [rules] A preset or saved set that was just chosen. */
async function preview(rules) {
  request?.abort();
  request = new AbortController();
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  if (rules) body.set("use", rules);
  else body.set("preview", "");
  const text = await fetch(form.action, { method: "POST", body, signal: request.signal })
    .then((reply) => reply.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  if (rules) return showRules(page.querySelector("#rules"));
  for (const fresh of page.querySelectorAll("[data-follows]")) {
    const shown = document.getElementById(fresh.id);
    if (shown && shown.innerHTML !== fresh.innerHTML) shown.replaceChildren(...fresh.childNodes);
  }
}

// Other rules bring their own value for every field.
/** @param {Element | null} card */
function showRules(card) {
  if (!card) return;
  const isOpen = Boolean(form.querySelector("#changes[open]"));
  card.querySelector("#changes")?.toggleAttribute("open", isOpen);
  form.querySelector("#rules")?.replaceWith(card);
  form.preset.focus({ preventScroll: true });
}

function nameTheDealers() {
  boxes.forEach((box, seat) => {
    const option = dealer.querySelector(`[value="${seat}"]`);
    if (!(option instanceof HTMLOptionElement)) return;
    option.textContent = box.value.trim() || _("Player {number}", { number: seat + 1 });
    option.hidden = option.disabled = !box.value.trim() && !option.selected;
  });
}

function changed() {
  const seated = boxes.map((box) => box.value.trim().toLowerCase());
  /** @type {NodeListOf<HTMLButtonElement>} */
  const chips = form.querySelectorAll("[name=seat]");
  for (const chip of chips) chip.disabled = seated.includes(chip.value.toLowerCase());
  nameTheDealers();
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE_MS);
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
  if (button.name === "seat") {
    event.preventDefault();
    const empty = boxes.find((box) => !box.value.trim());
    if (empty) empty.value = button.value;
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

// Enter after a name goes to the next box. Enter in an empty box starts the game.
boxes.slice(0, -1).forEach((box, seat) => {
  box.enterKeyHint = "next";
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !box.value.trim()) return;
    event.preventDefault();
    boxes[seat + 1].focus();
  });
});

form.addEventListener("input", (event) => {
  if (event.target !== form.preset) return changed();
  clearTimeout(timer);
  preview(form.preset.value);
});
document.documentElement.classList.add("script");
nameTheDealers();
