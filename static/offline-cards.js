// Every card, kept on this device: getting them, and finding one. app/web/offline/contents.py writes the file.
"use strict";

const offlineCards = (() => {
  const CACHE = "cards";
  const ADDRESS = "/offline/cards";
  const POLL_MS = 1000;
  const MOST_POLLS = 600;
  const LEAST_LIKENESS = 0.5;
  const SHORTEST_NAME_IN_A_QUESTION = 3;
  const isPossible = "caches" in window && "DecompressionStream" in window && "serviceWorker" in navigator;
  let loaded;

  const kept = async () => isPossible && caches.match(ADDRESS, { cacheName: CACHE, ignoreVary: true });

  async function unpack(response) {
    const pack = await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
    return { ...pack, cards: pack.cards.map(cardOf) };
  }

  function cardOf([key, name, otherNames, popularity, kind, typeLine, statuses, pendulumText, text, tcg, ocg]) {
    const names = [name, ...otherNames, key].map(wordsOf).filter((words) => words.length);
    return { key, name, names, popularity, kind, typeLine, statuses, pendulumText, text, effects: { tcg, ocg: ocg ?? tcg } };
  }

  // As app/cards/folding.py does: without case, accents, width or punctuation.
  function wordsOf(text) {
    const plain = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'’ー]/g, "");
    const hiragana = plain.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
    return (hiragana.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).filter((word) => word !== "and");
  }

  async function keep(language) {
    for (let polls = 0; polls < MOST_POLLS; polls++) {
      const response = await fetch(`${ADDRESS}?lang=${language}`);
      if (response.status === 200) return store(response);
      if (response.status !== 202) break;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    throw new Error("The server did not send the cards.");
  }

  // Unpacked first, so that half a file or a Wi-Fi sign-in page never replaces a good one.
  async function store(response) {
    const pack = await unpack(response.clone());
    await navigator.serviceWorker.ready;
    await renewStandIn();
    await (await caches.open(CACHE)).put(ADDRESS, response);
    navigator.storage?.persist?.();
    loaded = pack;
  }

  // The cards are of no use without the page that shows them, in their language.
  async function renewStandIn() {
    const [pages, page] = await Promise.all([caches.open("pages"), fetch("/offline")]);
    if (!page.ok) throw new Error("The server did not send its page.");
    await pages.delete("/offline", { ignoreVary: true });
    await pages.put("/offline", page);
  }

  async function forget() {
    loaded = undefined;
    await caches.delete(CACHE);
  }

  const load = () => (loaded ??= kept().then((response) => response && unpack(response)));

  function fit(words, typed) {
    const [name, whole] = [words.join(""), typed.join("")];
    const share = whole.length / name.length;
    if (name === whole) return 4;
    if (/^\d+$/.test(name)) return 0;
    if (name.startsWith(whole)) return 2 + share;
    if (typed.every((part) => words.some((word) => word.startsWith(part)))) return 1.5 + share;
    if (words.length > 2 && words.map((word) => word[0]).join("") === whole) return 1.5;
    return name.includes(whole) ? 1 + share : 0;
  }

  // For a slip of the thumb: the share of letter pairs in common.
  function likeness(words, typed) {
    const [name, whole] = [words.join(""), typed.join("")];
    const pairs = [...whole.slice(1)].filter((_, at) => name.includes(whole.slice(at, at + 2)));
    const share = (2 * pairs.length) / (whole.length + Math.max(name.length, whole.length));
    return share >= LEAST_LIKENESS ? 3 * share : 0;
  }

  function ranked(cards, score) {
    const scored = cards.map((card) => [Math.max(...card.names.map(score)), card]).filter(([best]) => best > 0);
    const worth = ([best, card]) => best + card.popularity / 2;
    return scored.sort((one, other) => worth(other) - worth(one)).map(([, card]) => card);
  }

  // Whole names and nicknames, the longest first so that none is found inside another.
  function namedIn(cards, typed) {
    const gap = /[^\0-\u10ff]/.test(typed.join("")) ? "" : " "; // Japanese and Korean join a name to the next word.
    const spelt = (words) => gap + words.join(gap) + gap;
    let rest = spelt(typed);
    const names = cards.flatMap((card) => card.names.map((words) => [spelt(words), card]));
    const present = names.filter(([name]) => name.trim().length >= SHORTEST_NAME_IN_A_QUESTION && rest.includes(name));
    const found = new Set();
    for (const [name, card] of present.sort(([one], [other]) => other.length - one.length)) {
      if (rest.includes(name)) found.add(card);
      rest = rest.replaceAll(name, `${gap}|${gap}`);
    }
    return [...found];
  }

  // The cards that a name may mean, best first; or else those that a question names.
  function search({ cards }, text) {
    const typed = wordsOf(text);
    if (!typed.length) return { cards: [] };
    const fitting = ranked(cards, (words) => fit(words, typed));
    if (fitting.length) return { cards: fitting };
    const alike = ranked(cards, (words) => likeness(words, typed));
    const named = typed.length > 2 || !alike.length ? namedIn(cards, typed) : [];
    const isMisspelt = alike.length && alike[0].names.some((words) => likeness(words, typed) > 2.2);
    return named.length && !isMisspelt ? { cards: named, isQuestion: true } : { cards: alike };
  }

  return { isPossible, kept, keep, forget, load, search };
})();
