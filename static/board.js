// The board works without this. It adds Escape, and keeps focus and screen readers in step with each tap.
"use strict";

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) document.getElementById("close-sheet")?.click();
});

let shown = document.getElementById("board");
new MutationObserver(() => {
  const board = document.getElementById("board");
  if (!board || board === shown) return;
  const sheetClosed = shown?.querySelector(".sheet") && !board.querySelector(".sheet");
  // A play made from the lists below brings the table back into view, to show what it did.
  const centre = board.querySelector(".centre");
  const underTheCall = board.querySelector(".call").offsetHeight;
  if (board.dataset.address !== shown?.dataset.address && centre.getBoundingClientRect().top < underTheCall) {
    centre.scrollIntoView({ block: "center" });
  }
  shown = board;
  const call = document.getElementById("call");
  document.getElementById("announcer").textContent = call.textContent;
  if (sheetClosed) {
    call.tabIndex = -1;
    call.focus({ preventScroll: true });
  }
  // The header was drawn for the board that the page opened with.
  for (const choice of document.querySelectorAll('a[href^="/language"]')) {
    const address = new URL(choice.href);
    address.searchParams.set("next", board.dataset.address);
    choice.setAttribute("href", address.pathname + address.search);
  }
}).observe(document.body, { childList: true, subtree: true });
