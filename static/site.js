// Small comforts. Every page works without them.
"use strict";

const closeSuggestions = (except) => {
  for (const list of document.querySelectorAll(".suggestions")) {
    if (!except || !list.closest(".picker").contains(except)) list.replaceChildren();
  }
};

function pick(button) {
  const input = button.closest(".picker").querySelector("input");
  input.value = button.dataset.pick;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  closeSuggestions();
  const fields = [...(input.form?.elements ?? [])];
  const later = fields.slice(fields.indexOf(input) + 1);
  (later.find((field) => !field.disabled && field.type !== "fieldset") ?? input).focus();
}

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // A server on a venue's own network has no HTTPS, and so no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  const label = button.textContent;
  if (label === button.dataset.done) return;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = label), 1500);
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
  const button = target.closest("button");
  if (button?.dataset.pick) pick(button);
  else if (button?.dataset.copy) copy(button);
  else if (button?.dataset.send) navigator.share({ url: button.dataset.send }).catch(() => {});
  else if (!target.closest("a")) closeSuggestions(target);
});

document.addEventListener("keydown", (event) => {
  const picker = event.target.closest(".picker");
  if (!picker || event.isComposing) return;
  const stops = [...picker.querySelectorAll("input:not([type=radio]), textarea, .suggestions a, .suggestions button")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && stops.length > 1 && stops.includes(event.target)) {
    event.preventDefault();
    stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  } else if (event.key === "Escape" && stops.length > 1) {
    event.preventDefault();
    stops[0].focus();
    closeSuggestions();
  }
});

for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
for (const button of document.querySelectorAll("[data-send]")) button.hidden = !navigator.share;
