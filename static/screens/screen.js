// Putting the next page in place of this one, without moving anything under a finger.

const LONGEST_PRESS_MS = 1000;
const SCROLLERS = [".paper", ".standings", ".finale", ".beside", ".menu"];

/** @type {(selector: string, root?: ParentNode) => HTMLElement | null} */
export const one = (selector, root = document) => root.querySelector(selector);
/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
/** @param {string} selector */
export const buttons = (selector) => all(selector).filter((e) => e instanceof HTMLButtonElement);
/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** @param {string} text */
export const parse = (text) => new DOMParser().parseFromString(text, "text/html");
/** @param {Document} page */
export const revisionOf = (page) => Number(one("#screen", page)?.dataset.revision);
export const isOver = () => Boolean(one("#screen[data-over]"));

// The server answered, but its database failed. The message says how.
export class Fault extends Error {}

/** @param {string} url @param {RequestInit} options @param {number} patienceMs */
export async function fetchPage(url, options, patienceMs) {
  // Safari before 16 has no AbortSignal.timeout.
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), patienceMs);
  try {
    const reply = await fetch(url, { ...options, signal: request.signal });
    const [status, page] = [reply.status, parse(await reply.text())];
    const cause = one("#cause", page);
    if (status === 503 && cause) throw new Fault(cause.textContent);
    // A proxy's error page or a hotel's login page is no answer. A deleted game is.
    const isOurs = status === 404 ? one(".bar", page) : status < 500 && one("#screen", page);
    if (!isOurs && status !== 304) throw new Error("The reply is not this game's page.");
    return { status, page };
  } finally {
    clearTimeout(timer);
  }
}

let pressedAt = -Infinity;
addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
addEventListener("click", () => (pressedAt = -Infinity));
addEventListener("pointercancel", () => (pressedAt = -Infinity));

// A key that is replaced between press and release would lose its tap.
export async function fingerLifted() {
  while (performance.now() - pressedAt < LONGEST_PRESS_MS) await pause(20);
}

/** @param {Document} page */
export function show(page) {
  const [old, next] = [one("#screen"), one("#screen", page)];
  if (!old || !next || old.classList[0] !== next.classList[0]) return showAnother(page);
  const focused = document.activeElement;
  const scrolls = SCROLLERS.map(rememberScroll);
  const [x, y] = [scrollX, scrollY];
  for (const { id } of all("details[id][open]", old)) one(`#${id}`, next)?.setAttribute("open", "");
  one("[autofocus]", next)?.removeAttribute("autofocus");
  old.replaceWith(next);
  // A scorekeeper who has lost the pencil gets the scoreboard, which has a sheet of its own.
  if (!one("#side", page)) one("#side")?.remove();
  for (const restore of scrolls) restore();
  scrollTo(x, y);
  if (focused instanceof HTMLButtonElement && focused.name) {
    const twin = twinOf(focused);
    (twin && !twin.disabled ? twin : one(".play .asked"))?.focus({ preventScroll: true });
  }
  document.title = page.title;
  const spoken = all("[data-spoken]", next).map((part) => part.textContent.trim());
  one("#spoken")?.replaceChildren(
    spoken
      .filter(Boolean)
      .join(". ")
      .replace(/([.?])\. /g, "$1 "),
  );
  one(".play .asked")?.scrollIntoView({ block: "nearest" });
  dispatchEvent(new Event("shown"));
}

/** @param {Document} page */
function showAnother(page) {
  document.body.replaceChildren(...all(".demo"), ...all("body > :not(.demo)", page));
  document.title = page.title;
  scrollTo(0, 0);
  dispatchEvent(new Event("shown"));
}

// A sheet that showed its latest hand goes on doing so. Anything else stays where it was.
/** @param {string} selector */
function rememberScroll(selector) {
  const part = one(`#screen ${selector}`);
  if (!part) return () => {};
  const { scrollTop, scrollLeft, scrollHeight, clientHeight } = part;
  const follows = part.matches(".paper") && scrollTop + clientHeight >= scrollHeight - 2;
  return () => {
    const next = one(`#screen ${selector}`);
    next?.scrollTo(scrollLeft, follows ? next.scrollHeight : scrollTop);
  };
}

/** @param {{name: string, value: string}} key */
export const twinOf = (key) => buttons(`[name="${key.name}"]`).find((twin) => twin.value === key.value);

// One notice of each kind. Without a message, it goes away.
/** @param {string} kind @param {string} message */
export function notify(kind, message) {
  const shown = one(`.notice.${kind}`);
  if (shown?.textContent === message) return;
  shown?.remove();
  if (!message) return;
  const notice = Object.assign(document.createElement("p"), { textContent: message });
  notice.className = `notice refusal ${kind}`;
  notice.setAttribute("role", "alert");
  (one(".dock") ?? one(".board") ?? one("main"))?.prepend(notice);
}
