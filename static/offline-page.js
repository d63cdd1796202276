// The page that stands in for the server. It reads its own address, and shows the cards that are kept here.
"use strict";

let hasCards = false;

const copyOf = (name) => document.getElementById(`${name}-template`).content.cloneNode(true);

function reasonLine([number, quote], pack) {
  const [sentence, rule] = pack.sentences[number];
  const line = copyOf("reason").querySelector("li");
  line.querySelector("a").href = `/rules/${rule}`;
  if (quote) line.querySelector("q").textContent = quote;
  else line.querySelector("q").remove();
  line.prepend(sentence);
  return line;
}

function effectPanel([name, kind, stretches], pack) {
  const panel = copyOf("effect");
  panel.querySelector("h3").textContent = name;
  panel.querySelector(".badge").textContent = kind;
  const cells = [];
  for (const [length, verdict, reasons] of stretches) {
    const parts = copyOf(verdict);
    const own = [...parts.querySelectorAll("li")].slice(cells.length, cells.length + length);
    const windows = new Set([own[0], own.at(-1)].map((cell) => cell.querySelector(".sr-only").textContent.slice(0, -1)));
    parts.querySelector("strong").textContent = [...windows].join(" → ");
    const list = element("ul", { className: "reasons" }, ...reasons.map((reason) => reasonLine(reason, pack)));
    panel.querySelector(".fold > div").append(parts.querySelector(".stretch"), list);
    cells.push(...own);
  }
  panel.querySelector("ol").replaceChildren(...cells);
  if (!cells.length) panel.querySelectorAll(".strip, .fold").forEach((part) => part.remove());
  return panel;
}

function cardArticle(card, pack) {
  const article = copyOf("card");
  const part = (selector) => article.querySelector(selector);
  part("header").classList.add(card.kind);
  part("h2").textContent = card.name;
  part(".muted").textContent = card.typeLine;
  part(".statuses").append(...card.statuses.flatMap((text) => [element("span", { className: "badge status" }, text), " "]));
  part(".printed.pendulum").textContent = card.pendulumText;
  part(".printed:last-child").textContent = card.text;
  for (const line of article.querySelectorAll(".pendulum")) line.hidden = !card.pendulumText;
  part(".full-text").hidden = !card.text && !card.pendulumText;
  part(".effects").append(...card.effects[chosenRules()].map((effect) => effectPanel(effect, pack)));
  part(".trust").prepend(part(".trust").dataset.text.replace("{rules}", chosenRules().toUpperCase()).replace("{date}", pack.date));
  return article;
}

async function showWhatWasAsked() {
  const query = new URLSearchParams(location.search);
  const card = location.pathname.match(/^\/cards\/([^/]+)$/);
  const fields = ["q", "activated", "response", "attacker", "target", "a", "b"];
  const typed = card ? decodeURIComponent(card[1]) : fields.map((name) => query.get(name)).filter(Boolean).join(", ");
  if (["tcg", "ocg"].includes(query.get("rules"))) question.form.elements.rules.value = query.get("rules");
  if (!card) question.value ||= typed;
  fitBox();
  const pack = await offlineCards.load();
  hasCards = Boolean(pack);
  if (!pack || !typed) return;
  const { cards, isQuestion } = offlineCards.search(pack, typed);
  const shown = isQuestion ? cards : cards.slice(0, 1);
  document.getElementById("kept-cards").replaceChildren(...shown.map((one) => cardArticle(one, pack)));
  document.getElementById("not-kept").hidden = true;
  document.getElementById("none-found").hidden = cards.length > 0;
  document.getElementById("cards-only").hidden = !isQuestion;
  const isExact = cards[0]?.names.some((words) => words.join(" ") === typed.trim().toLowerCase());
  if (!card && !isQuestion && !isExact) suggest(cards.slice(1));
}

// With the cards at hand there is no waiting for the network again. "Try again" still asks the server.
function lookUp(event, address) {
  if (!hasCards) return;
  event.preventDefault();
  history.pushState(null, "", address);
  question.form.querySelector(".suggestions").replaceChildren();
  showWhatWasAsked();
}

document.addEventListener("submit", (event) => lookUp(event, `/?${new URLSearchParams(new FormData(event.target))}`));
document.addEventListener("click", (event) => {
  const suggestion = event.target.closest(".suggestions a");
  if (suggestion) lookUp(event, suggestion.href);
});
// Suggestions come from the kept cards too.
document.addEventListener("htmx:config:request", (event) => hasCards && event.preventDefault());
addEventListener("popstate", () => {
  question.value = "";
  showWhatWasAsked();
});
connection.isInTrouble = true;
addEventListener("DOMContentLoaded", showWhatWasAsked);
