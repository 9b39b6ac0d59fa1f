// Makes the new-game page smoother: the preview follows the choices, and seats can be moved.

const TYPING_PAUSE_MS = 200;

const form = document.querySelector("#new-game");
const boxes = [...form.querySelectorAll("[name=player]")];
const dealer = form.elements.first_dealer;

let timer;
let request;
async function preview(rules) {
  request?.abort();
  request = new AbortController();
  const body = new URLSearchParams(new FormData(form));
  body.set(...(rules ? ["use", rules] : ["preview", ""]));
  const text = await fetch(form.action, { method: "POST", body, signal: request.signal })
    .then((reply) => reply.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  if (rules) showRules(page.querySelector("#rules"));
  for (const fresh of rules ? [] : page.querySelectorAll("[data-follows]")) {
    const shown = document.getElementById(fresh.id);
    if (shown.innerHTML !== fresh.innerHTML) shown.replaceChildren(...fresh.childNodes);
  }
}

// Other rules bring their own value for every field.
function showRules(card) {
  if (!card) return;
  card.querySelector("#changes").open = form.querySelector("#changes").open;
  form.querySelector("#rules").replaceWith(card);
  form.elements.preset.focus({ preventScroll: true });
}

function nameTheDealers() {
  boxes.forEach((box, seat) => {
    const option = dealer.querySelector(`[value="${seat}"]`);
    if (!option) return;
    option.textContent = box.value.trim() || `Player ${seat + 1}`;
    option.hidden = option.disabled = !box.value.trim() && !option.selected;
  });
}

function changed() {
  const seated = boxes.map((box) => box.value.trim().toLowerCase());
  for (const chip of form.querySelectorAll("[name=seat]")) chip.disabled = seated.includes(chip.value.toLowerCase());
  nameTheDealers();
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE_MS);
}

// Give each box the name of another seat. The first deal stays with its player.
function reseat(seats) {
  const names = boxes.map((box) => box.value);
  boxes.forEach((box, seat) => (box.value = names[seats[seat]] ?? ""));
  if (/^\d+$/.test(dealer.value)) {
    const seat = seats.indexOf(Number(dealer.value));
    dealer.value = seat < 0 ? "" : seat;
  }
  changed();
}

form.addEventListener("click", (event) => {
  const chip = event.target.closest("[name=seat]");
  if (chip) {
    event.preventDefault();
    const empty = boxes.find((box) => !box.value.trim());
    if (empty) empty.value = chip.value;
    return changed();
  }
  const action = event.target.dataset.seat;
  if (!action) return;
  const seat = boxes.indexOf(event.target.parentElement.querySelector("input"));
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
  if (event.target.name !== "preset") return changed();
  clearTimeout(timer);
  preview(event.target.value);
});
document.documentElement.classList.add("script");
nameTheDealers();
