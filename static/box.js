// The box: it grows with the question, suggests cards with no signal too, and lists recent answers.
"use strict";

const question = document.getElementById("q");
const MOST_SUGGESTIONS = 5;

const chosenRules = () => question.form.elements.rules.value;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fitBox() {
  question.rows = 1;
  question.style.height = "auto";
  question.style.height = `${question.scrollHeight + question.offsetHeight - question.clientHeight}px`;
}

function suggest(cards) {
  const links = cards.slice(0, MOST_SUGGESTIONS).map(({ key, kind, name }) => {
    const href = `/cards/${encodeURIComponent(key)}?rules=${chosenRules()}`;
    return element("li", {}, element("a", { href }, element("span", { className: `frame ${kind}` }), name));
  });
  question.form.querySelector(".suggestions").replaceChildren(element("ul", {}, ...links));
}

async function suggestKeptCards() {
  const pack = await offlineCards.load();
  if (pack) suggest(offlineCards.search(pack, question.value).cards);
}

function listRecentAnswers(section) {
  const lines = recentAnswers.all().map(({ address, headline, about }) => {
    const link = element("a", { href: address }, element("span", { className: "muted" }, about), headline);
    return element("li", {}, link);
  });
  section.querySelector("ul").replaceChildren(...lines);
  section.hidden = !lines.length;
  section.querySelector("button").onclick = () => {
    recentAnswers.clear();
    section.hidden = true;
  };
}

async function offerKeeping(section) {
  const language = document.documentElement.lang;
  const show = (state) => {
    for (const part of section.querySelectorAll("[data-in]")) part.hidden = !part.dataset.in.includes(state);
    section.hidden = false;
  };
  section.addEventListener("click", async ({ target }) => {
    if (!target.matches("button")) return;
    if ("forget" in target.dataset) return offlineCards.forget().then(() => show("none"));
    show("fetching");
    show(await offlineCards.keep(language).then(() => "kept", () => "failed"));
  });
  const kept = await offlineCards.kept();
  show(kept ? "kept" : "none");
  const current = kept && (await fetch("/offline/edition").catch(() => null));
  if (!current?.ok) return;
  const isCurrent = kept.headers.get("Edition") === (await current.text());
  if (!isCurrent || kept.headers.get("Content-Language") !== language) show("outdated");
}

question.addEventListener("input", fitBox);
question.addEventListener("input", () => connection.isInTrouble && suggestKeptCards());
question.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  question.form.requestSubmit();
});
// A suggestion that is already showing follows the switch.
question.form.addEventListener("change", ({ target }) => {
  if (target.name !== "rules") return;
  for (const link of question.form.querySelectorAll(".suggestions a")) link.search = `?rules=${chosenRules()}`;
});
document.addEventListener("connection:trouble", () => document.activeElement === question && suggestKeptCards());
addEventListener("pageshow", () => {
  fitBox();
  document.querySelectorAll("#recent").forEach(listRecentAnswers);
});
if (offlineCards.isPossible) document.querySelectorAll("#keeping").forEach(offerKeeping);
