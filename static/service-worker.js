// Keeps the rule book and the pages already seen, for a venue whose Wi-Fi comes and goes.
// The server puts FILES, the addresses of the styles and scripts, above this line.

const PAGES = "pages";
const STATIC = "static";
const CORE = ["/", "/rules", "/offline"];
const MOST_PAGES = 300;
const MOST_FILES = 80;
const PATIENCE_MS = 3000;
const CORE_LIFETIME_MS = 24 * 3600 * 1000;
const ANY_LANGUAGE = { ignoreVary: true };

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(STATIC).then((cache) => cache.addAll(FILES)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => event.waitUntil(stockUp(event.data)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (pathname.startsWith("/static/")) event.respondWith(file(request));
  else if (request.mode === "navigate") event.respondWith(page(event));
  else if (request.headers.has("HX-Request") && pathname !== "/suggest") event.respondWith(page(event));
});

async function file(request) {
  const cache = await caches.open(STATIC);
  return (await cache.match(request, ANY_LANGUAGE)) ?? fetch(request);
}

// The network comes first, since a note or a correction may have changed the answer.
async function page(event) {
  const fresh = fetch(event.request);
  event.waitUntil(fresh.then((response) => keep(event.request.url, response.clone())).catch(() => {}));
  const kept = await caches.match(event.request.url, { cacheName: PAGES, ...ANY_LANGUAGE });
  if (!kept) return fresh.catch(() => standIn(event.request));
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.then((response) => (response.status >= 500 ? kept : response), () => kept), patience]);
}

async function standIn(request) {
  if (request.mode !== "navigate") return Response.error();
  const cache = await caches.open(PAGES);
  const rule = new URL(request.url).pathname.match(/^\/rules\/(.+)/);
  if (rule && (await cache.match("/rules", ANY_LANGUAGE))) return Response.redirect(`/rules#${rule[1]}`);
  return (await cache.match("/offline", ANY_LANGUAGE)) ?? Response.error();
}

async function keep(url, response) {
  const isPrivate = response.headers.get("Cache-Control")?.includes("no-store");
  if (!response.ok || response.redirected || isPrivate) return;
  if (!/^\s*<!doctype html>/i.test(await response.clone().text())) return;
  const cache = await caches.open(PAGES);
  await cache.delete(url, ANY_LANGUAGE);
  await cache.put(url, response);
  await trim(cache, MOST_PAGES, CORE);
}

// Keys come oldest first.
async function trim(cache, most, spared) {
  const keys = (await cache.keys()).filter(({ url }) => !spared.includes(url.slice(location.origin.length)));
  await Promise.all(keys.slice(0, -most).map((key) => cache.delete(key, ANY_LANGUAGE)));
}

async function stockUp({ language, unkept }) {
  const cache = await caches.open(PAGES);
  const wanted = unkept ? [unkept] : [];
  for (const path of CORE) {
    const kept = await cache.match(path, ANY_LANGUAGE);
    const isOld = !kept || Date.now() - Date.parse(kept.headers.get("Date")) > CORE_LIFETIME_MS;
    if (isOld || kept.headers.get("Content-Language") !== language) wanted.push(path);
  }
  await Promise.allSettled(wanted.map(async (url) => keep(url, await fetch(url))));
  // Older files stay for a while, because pages that were kept still name them.
  await trim(await caches.open(STATIC), MOST_FILES, FILES);
}
