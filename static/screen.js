// Putting the server's next page in place of this one, without moving anything under a finger.

const LONGEST_PRESS_MS = 1000;
const SCROLLERS = [".paper", ".standings", ".finale", ".beside", ".menu"];

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const parse = (text) => new DOMParser().parseFromString(text, "text/html");
export const revisionOf = (page) => Number(one("#screen", page)?.dataset.revision);

// The server answered, but its database failed. The message says how.
export class Fault extends Error {}

// Safari before 16 has no AbortSignal.timeout.
export async function fetchPage(url, options, patienceMs) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), patienceMs);
  try {
    const reply = await fetch(url, { ...options, signal: request.signal });
    const [status, page] = [reply.status, parse(await reply.text())];
    // A proxy's error page or a hotel's login page is no answer. A deleted game is.
    const isOurs = status === 404 ? one(".bar", page) : status < 500 && one("#screen", page);
    if (status === 503 && one("#cause", page)) throw new Fault(one("#cause", page).textContent);
    if (!isOurs && status !== 304) throw new Error("The reply is not this game's page.");
    return { status, page };
  } finally {
    clearTimeout(timer);
  }
}

let pressedAt = -Infinity;
addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
for (const type of ["click", "pointercancel"]) addEventListener(type, () => (pressedAt = -Infinity));

// A key that is replaced between press and release would lose its tap.
export async function fingerLifted() {
  while (performance.now() - pressedAt < LONGEST_PRESS_MS) await pause(20);
}

export function show(page) {
  const [old, next] = [one("#screen"), one("#screen", page)];
  const focused = document.activeElement;
  const scrolls = SCROLLERS.map((selector) => scrollOf(one(selector, old)));
  const [x, y] = [scrollX, scrollY];
  for (const { id } of all("details[id][open]", old)) one(`#${id}`, next)?.toggleAttribute("open", true);
  one("[autofocus]", next)?.removeAttribute("autofocus");
  old.replaceWith(next);
  // A scorekeeper who has lost the pencil gets the scoreboard, which has a sheet of its own.
  if (!one("#side", page)) one("#side")?.remove();
  SCROLLERS.forEach((selector, index) => scrolls[index](one(selector, next)));
  scrollTo(x, y);
  const twin = focused?.name && twinOf(focused);
  if (focused?.name) (twin && !twin.disabled ? twin : one(".play .asked"))?.focus({ preventScroll: true });
  document.title = page.title;
  const spoken = all("[data-spoken]", next).map((part) => part.textContent.trim());
  one("#spoken")?.replaceChildren(spoken.filter(Boolean).join(". "));
  one(".play .asked")?.scrollIntoView({ block: "nearest" });
  dispatchEvent(new Event("shown"));
}

// A sheet that showed its latest hand goes on doing so. Anything else stays where it was.
function scrollOf(part) {
  if (!part) return () => {};
  const { scrollTop, scrollLeft, scrollHeight, clientHeight } = part;
  const follows = part.matches(".paper") && scrollTop + clientHeight >= scrollHeight - 2;
  return (next) => next?.scrollTo(scrollLeft, follows ? next.scrollHeight : scrollTop);
}

export const twinOf = (key) => all(`button[name="${key.name}"]`).find((twin) => twin.value === key.value);

// One notice of each kind. Without a message, it goes away.
export function notify(kind, message) {
  const shown = one(`.notice.${kind}`);
  if (shown?.textContent === message) return;
  shown?.remove();
  if (!message) return;
  const notice = Object.assign(document.createElement("p"), { textContent: message });
  notice.className = `notice refusal ${kind}`;
  notice.setAttribute("role", "alert");
  (one(".dock") ?? one(".board") ?? one("main")).prepend(notice);
}
