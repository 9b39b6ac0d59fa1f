// Makes the table screen smoother. The server still works everything out: a tap is the same
// form, sent without leaving the page.

const DOUBLE_TAP_MS = 250;
const SECOND_DIGIT_MS = 700;
const TIMEOUT_MS = 8000;

const one = (selector, root = document) => root.querySelector(selector);
const parse = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");
const twinOf = (key) =>
  [...document.getElementsByName(key.name)].find((other) => other.value === key.value);

async function send(form, key) {
  const screen = one("#screen");
  if (screen.classList.contains("sending")) return;
  const tappedAt = performance.now();
  screen.classList.add("sending");
  key.classList.add("pressed");
  try {
    const body = new URLSearchParams(new FormData(form));
    body.set(key.name, key.value);
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    show(await parse(await fetch(form.action, { method: "POST", body, signal })));
    rest(twinOf(key), tappedAt);
  } catch {
    screen.classList.remove("sending");
    key.classList.remove("pressed");
    warn("The server didn't confirm that tap. Tap it again: it can't count twice.");
  }
}

function show(page) {
  const next = one("#screen", page);
  if (!next) throw new Error("The reply is not a game's page.");
  one("#screen").replaceWith(next);
  document.title = page.title;
  const spoken = [...next.querySelectorAll("[data-spoken]")];
  one("#spoken").textContent = spoken.map((part) => part.textContent.trim()).join(". ");
  one(".asked")?.scrollIntoView({ block: "nearest" });
  showSheetBeside();
}

// The key keeps the focus, but ignores the second half of a double tap.
function rest(key, tappedAt) {
  (key && !key.disabled ? key : one(".asked"))?.focus({ preventScroll: true });
  key?.classList.add("resting");
  setTimeout(() => key?.classList.remove("resting"), tappedAt + DOUBLE_TAP_MS - performance.now());
}

function warn(message) {
  one(".dock .notice")?.remove();
  one(".more").open = false;
  const notice = Object.assign(document.createElement("p"), { className: "notice refusal" });
  notice.setAttribute("role", "alert");
  notice.textContent = message;
  one(".dock").prepend(notice);
}

let sheetRequest;
async function showSheetBeside() {
  const side = one("#side");
  if (!side.offsetWidth) return;
  sheetRequest?.abort();
  sheetRequest = new AbortController();
  const page = await fetch(side.dataset.from, { signal: sheetRequest.signal })
    .then(parse)
    .catch(() => null);
  const paper = page && one(".paper", page);
  if (!paper) return;
  side.replaceChildren(paper);
  paper.scrollTop = paper.scrollHeight;
}

// A digit presses its key at once, unless a second digit could still follow it.
let digits = "";
let digitTimer;
function typeDigit(digit) {
  const keys = [...document.querySelectorAll(".pad button")];
  const press = () => {
    const key = keys.find((key) => key.value === digits);
    digits = "";
    if (key?.disabled) warn(`${key.value} can't be entered now.`);
    else if (key?.isConnected) key.click();
  };
  clearTimeout(digitTimer);
  digits += digit;
  const mayGoOn = keys.some((key) => key.value !== digits && key.value.startsWith(digits));
  if (mayGoOn) digitTimer = setTimeout(press, SECOND_DIGIT_MS);
  else press();
}

addEventListener("submit", (event) => {
  if (event.target.id !== "tap" || !event.submitter) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const curtain = one(".curtain");
  const covered = curtain && getComputedStyle(curtain).visibility === "visible";
  if (event.key === "Escape") one(".more").open = false;
  else if (event.key === "Backspace") one("[name=undo]")?.click();
  else if (/^\d$/.test(event.key) && !covered) typeDigit(event.key);
});

addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("resize", () => one("#side .paper") || showSheetBeside());
showSheetBeside();
