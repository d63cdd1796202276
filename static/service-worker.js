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
  // These name the scripts, so they are renewed with them.
  event.waitUntil(Promise.allSettled(CORE.map(async (url) => keep(url, await fetch(url)))));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => event.waitUntil(stockUp(event.data)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method !== "GET") {
    if (request.mode === "navigate") event.respondWith(reach(request).catch(stayPut));
  } else if (pathname.startsWith("/static/")) event.respondWith(file(request));
  else if (request.mode === "navigate") event.respondWith(page(event));
  else if (request.headers.has("HX-Request") && pathname !== "/suggest") event.respondWith(page(event));
});

// Our own refusals are pages that say what to do. A proxy's are not, and count as no answer.
async function reach(request) {
  const response = await fetch(request);
  const isProxys = response.status >= 500 && !response.headers.has("Content-Language");
  if (isProxys) throw new Error(`The gateway answered ${response.status}.`);
  return response;
}

// A browser that gets 204 stays on its page, with all that was typed there.
async function stayPut() {
  for (const client of await self.clients.matchAll()) client.postMessage("failed");
  return new Response(null, { status: 204 });
}

async function file(request) {
  const cache = await caches.open(STATIC);
  return (await cache.match(request, ANY_LANGUAGE)) ?? fetch(request);
}

// The network comes first, since a note or a correction may have changed the answer.
async function page(event) {
  const { request } = event;
  const fresh = reach(request);
  event.waitUntil(fresh.then((response) => keep(request.url, response.clone())).catch(() => {}));
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const kept = await caches.match(request.url, { cacheName: PAGES, ...ANY_LANGUAGE });
  if (kept) {
    const usable = fresh.then((response) => (response.status >= 500 ? kept : response), () => kept);
    return Promise.race([usable, patience.then(() => kept)]);
  }
  if (request.mode !== "navigate") return fresh;
  if (isWorthWaitingFor(request)) return fresh.catch(stayPut);
  const answer = await Promise.race([fresh.catch(() => null), patience]);
  return answer ?? (await standIn(request)) ?? fresh;
}

// A form that only the server can answer, or "Try again". The page that sent it says when it is slow.
function isWorthWaitingFor({ url, referrer }) {
  if (!referrer) return false;
  const { pathname } = new URL(url);
  return referrer === url || (pathname !== "/" && pathname === new URL(referrer).pathname);
}

async function standIn(request) {
  const cache = await caches.open(PAGES);
  const rule = new URL(request.url).pathname.match(/^\/rules\/(.+)/);
  if (rule && (await cache.match("/rules", ANY_LANGUAGE))) return Response.redirect(`/rules#${rule[1]}`);
  return cache.match("/offline", ANY_LANGUAGE);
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
