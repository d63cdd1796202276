// Keeps a judge's work through a double tap, a lost connection, a reload and the Back button.
// Every form works without it.
"use strict";

(() => {
  const PATIENCE_MS = 15000;
  const DOUBLE_TAP_MS = 3000;
  const noteForm = () => document.querySelector("[data-note-form]");
  const draftKey = () => `unsaved:${new URL(noteForm().action).pathname}`;

  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // It is switched off, or full.
    }
  }

  function keepDraft() {
    const fields = [...new FormData(noteForm())].filter(([name]) => name !== "csrf");
    withStorage((storage) => storage.setItem(draftKey(), JSON.stringify(fields)));
  }

  const dropDraft = () => withStorage((storage) => storage.removeItem(draftKey()));

  // The server draws the form again from the draft, since it alone knows the cards' effects.
  function restoreDraft(draft) {
    const fields = new URLSearchParams(draft);
    fields.set("csrf", noteForm().elements.csrf.value);
    fields.set("do", "add");
    send(noteForm().action, fields);
  }

  function offerDraft() {
    const draft = new URLSearchParams(withStorage((storage) => JSON.parse(storage.getItem(draftKey()))) ?? []);
    const isShown = (name) => noteForm().elements[name].value === draft.get(name)?.replaceAll("\r\n", "\n");
    if (!draft.has("title") || (isShown("title") && isShown("body"))) return;
    const offer = noteForm().querySelector("[data-unsaved]");
    offer.hidden = false;
    offer.onclick = ({ target }) => {
      if (target.dataset.unsavedDo === "restore") restoreDraft(draft);
      if (target.dataset.unsavedDo !== "discard") return;
      dropDraft();
      offer.hidden = true;
    };
  }

  // After Back, the browser puts the old text into a fresh form. These say which note and version it is.
  const HIDDEN = ["form_id", "based_on"];

  function rememberForm() {
    history.replaceState({ noteForm: HIDDEN.map((name) => noteForm().elements[name].value) }, "");
  }

  function recallForm() {
    const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    const values = cameBack && history.state?.noteForm;
    if (values) HIDDEN.forEach((name, place) => (noteForm().elements[name].value = values[place]));
    else rememberForm();
  }

  async function send(address, fields) {
    const form = noteForm();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const unsent = form.querySelector("[data-unsent]");
    unsent.hidden = true;
    try {
      const reply = await fetch(address, { method: "POST", body: fields, signal: AbortSignal.timeout(PATIENCE_MS) });
      if (reply.redirected && new URL(reply.url).pathname.startsWith("/notes/")) {
        dropDraft();
        location.assign(reply.url);
      } else {
        showReturnedForm(await reply.text(), new URL(address).hash);
      }
    } catch {
      unsent.hidden = false;
      unsent.scrollIntoView({ block: "nearest" });
    } finally {
      form.ariaBusy = null;
    }
  }

  function showReturnedForm(html, place) {
    const returned = new DOMParser().parseFromString(html, "text/html").querySelector("[data-note-form]");
    if (!returned) throw new Error("A proxy or a Wi-Fi portal answered.");
    noteForm().replaceWith(returned);
    window.htmx?.process(returned);
    keepDraft();
    const problem = returned.querySelector("[role=alert]:not([hidden])");
    (problem ?? document.querySelector(place || "#main")).scrollIntoView({ block: problem ? "center" : "start" });
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (form === noteForm()) {
      event.preventDefault();
      keepDraft();
      const address = submitter?.hasAttribute("formaction") ? submitter.formAction : form.action;
      send(address, new URLSearchParams(new FormData(form, submitter)));
    } else if (form.method === "post") {
      if (Date.now() - (form.dataset.sentAt ?? 0) < DOUBLE_TAP_MS) event.preventDefault();
      else form.dataset.sentAt = Date.now();
    }
  });

  if (noteForm()) {
    recallForm();
    offerDraft();
    document.addEventListener("input", ({ target }) => target.form === noteForm() && keepDraft());
  }
})();
