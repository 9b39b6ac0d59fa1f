// With no connection, shows the last copy of a game that device.js kept. It never answers a
// request that the server can answer, and never touches a tap.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const PAGES = "pages";
const FILES = "files";
const MOST_FILES = 30;
const PATIENCE_MS = 6000;

/** @param {string} url */
const isFile = (url) => url.startsWith(`${worker.registration.scope}static/`);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// A page names the styles and scripts that it needs.
worker.addEventListener("message", (event) => event.waitUntil(keepFiles(event.data.filter(isFile))));

/** @param {string[]} urls */
async function keepFiles(urls) {
  const cache = await caches.open(FILES);
  await cache.addAll([...new Set(urls)]);
  for (const old of (await cache.keys()).slice(0, -MOST_FILES)) cache.delete(old);
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (isFile(request.url)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate") {
    event.respondWith(pageOrCopy(request));
  }
});

/** @param {Request} request */
async function pageOrCopy(request) {
  const [asked, copy] = [fetch(request), await copyOf(request.url)];
  if (!copy) return asked;
  /** @type {Promise<void>} */
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([asked.catch(() => {}), tooSlow]);
  return reply && reply.status < 502 ? reply : copy;
}

/** @param {string} url */
async function copyOf(url) {
  const cache = await caches.open(PAGES);
  if (url === worker.registration.scope) {
    const latest = (await cache.keys()).at(-1);
    return latest && Response.redirect(latest.url);
  }
  const kept = await cache.match(url, { ignoreSearch: true, ignoreVary: true });
  if (!kept) return undefined;
  const marked = (await kept.text()).replace("<body", "<body data-copy");
  return new Response(marked, { headers: kept.headers });
}
