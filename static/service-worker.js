// Keeps the app's files and an empty page on the phone. Where the server can't answer, it gives
// that page, in which phone.js draws what it can. It never holds a game or touches a tap.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// Several sites on one host share its caches.
const PREFIX = `oh-hell ${scope} `;
const RELEASED_CACHES = ["pages", "files"];
const PATIENCE_MS = 3000;
// Only a page that the phone can draw itself is given up on for being slow.
const DRAWN = /^(index\.html|games\/new|games\/[\w-]{22}(\/sheet|\/hands\/\d+|\/change\/.*)?)?$/;

async function keepFiles() {
  const cache = await caches.open(PREFIX + SITE.version);
  await cache.addAll([...SITE.files, new Request(SITE.shell, { cache: "reload" })]);
  await worker.skipWaiting();
}

// The version before stays, for the pages that are still open on it.
async function dropOldFiles() {
  const own = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + SITE.version);
  await Promise.all([...own.slice(0, -1), ...RELEASED_CACHES].map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function pageOrShell(request) {
  const asked = fetch(request);
  const shell = await caches.match(SITE.shell, { cacheName: PREFIX + SITE.version, ignoreVary: true });
  if (!shell) return asked;
  const { pathname, searchParams } = new URL(request.url);
  const isDrawn = DRAWN.test(pathname.slice(new URL(scope).pathname.length));
  /** @type {Promise<void>} */
  const tooSlow = new Promise((resolve) => isDrawn && !searchParams.has("patient") && setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([asked.catch(() => {}), tooSlow]);
  return !reply || (isDrawn && reply.status >= 502) ? shell : reply;
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.url.startsWith(`${scope}static/`)) {
    event.respondWith(
      caches.match(request, { ignoreVary: true, ignoreSearch: true }).then((kept) => kept ?? fetch(request)),
    );
  } else if (request.mode === "navigate") {
    event.respondWith(pageOrShell(request));
  }
});
