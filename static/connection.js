// Bad Wi-Fi: say so soon, and leave the page and what was typed as they are.
"use strict";

const connection = { isInTrouble: !navigator.onLine };

(() => {
  const PATIENCE_MS = 3500;
  const notice = document.getElementById("connection");
  let waiting;

  // The states are "offline", "slow", "failed" and "refused"; with none, all is well.
  function show(state, refusal = "") {
    clearTimeout(waiting);
    notice.textContent = refusal || (notice.dataset[state] ?? "");
    connection.isInTrouble = Boolean(state) && state !== "refused";
    if (connection.isInTrouble) document.dispatchEvent(new Event("connection:trouble"));
  }

  function startWaiting() {
    clearTimeout(waiting);
    waiting = setTimeout(show, PATIENCE_MS, "slow");
  }

  const showSignal = () => show(navigator.onLine ? undefined : "offline");
  const hasStandIn = () => Boolean(navigator.serviceWorker?.controller);

  function leave(event) {
    if (event.defaultPrevented) return;
    if (navigator.onLine || hasStandIn()) return startWaiting();
    event.preventDefault(); // The browser's own error page would take the place of this one.
    show("failed");
  }

  // Browsers do not bring back a field that has autocomplete off, as after a proxy's error page.
  const drafted = () => [...document.querySelectorAll('[autocomplete="off"][id]:is(textarea, [type="search"])')];

  function saveDraft() {
    const draft = Object.fromEntries(drafted().map((field) => [field.id, field.value]));
    history.replaceState({ ...history.state, draft }, "");
  }

  function restoreDraft() {
    for (const field of drafted()) field.value = history.state?.draft?.[field.id] ?? field.value;
  }

  addEventListener("submit", (event) => {
    if (!event.defaultPrevented) saveDraft();
    leave(event);
  });
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target || link?.download;
    if (link?.origin === location.origin && !link.hash && !opensElsewhere) leave(event);
  });

  // A part that loads by itself is an extra, and nobody is waiting for it.
  function onRequest(name, handle) {
    document.addEventListener(name, (event) => event.target.matches?.('[hx-trigger="load"]') || handle(event));
  }

  onRequest("htmx:before:request", startWaiting);
  onRequest("htmx:error", () => show("failed"));
  // htmx would swap in a proxy's error page, or nothing at all where the reply lacks the part asked for.
  onRequest("htmx:after:request", (event) => {
    const { response, text, select } = event.detail.ctx;
    const reply = new DOMParser().parseFromString(text, "text/html");
    if (select ? reply.querySelector(select) : response.status < 400) return show();
    event.preventDefault();
    const refusal = reply.querySelector(".notice.error[role=alert]")?.textContent;
    show(refusal ? "refused" : "failed", refusal);
  });

  navigator.serviceWorker?.addEventListener("message", ({ data }) => data === "failed" && show("failed"));
  navigator.serviceWorker?.startMessages();
  notice.addEventListener("click", () => notice.replaceChildren());
  addEventListener("online", showSignal);
  addEventListener("offline", showSignal);
  addEventListener("pageshow", ({ persisted }) => (persisted || !navigator.onLine) && showSignal());
  restoreDraft();
})();

// The answers last seen on this device, newest first. The service worker keeps their pages.
const recentAnswers = (() => {
  const KEY = "recent-answers";
  const MOST = 8;

  function all() {
    try {
      return JSON.parse(localStorage.getItem(KEY)) ?? [];
    } catch {
      return []; // Storage is switched off.
    }
  }

  function save(answers) {
    try {
      localStorage.setItem(KEY, JSON.stringify(answers.slice(0, MOST)));
    } catch {} // Storage is switched off, or full.
  }

  const about = document.querySelector("[data-recent]")?.dataset.recent;
  if (about !== undefined) {
    const headline = document.querySelector("main .headline")?.textContent ?? "";
    const others = all().filter((one) => one.headline !== headline || one.about !== about);
    save([{ address: location.pathname + location.search, headline, about }, ...others]);
  }
  return { all, clear: () => save([]) };
})();

// The first page was fetched before there was a worker to keep it, so it is handed over.
const unkept = navigator.serviceWorker?.controller ? null : location.href;
navigator.serviceWorker
  ?.register("/service-worker.js")
  .then(() => navigator.serviceWorker.ready)
  .then(({ active }) => active.postMessage({ language: document.documentElement.lang, unkept }))
  .catch(() => {});
