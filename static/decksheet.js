"use strict";

for (const button of document.querySelectorAll("#print")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
