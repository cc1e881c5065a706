// Code editors, and a warning before unsaved text is left behind.

import { makeEditor, setSyntax } from "./ace-box.js";

const DOUBLE_CLICK_MS = 1500;
const sentAt = new WeakMap();
// A form that came back with an error holds text that is stored nowhere.
const unsaved = new Set(document.querySelectorAll("form:has([name$=stamp]):has([role=alert])"));

for (const source of document.querySelectorAll("textarea[data-syntax]")) {
  const language = source.form.querySelector("[name$=language]");
  const editor = makeEditor(source, source.labels[0].textContent);
  setSyntax(editor, language.value);
  language.addEventListener("change", () => setSyntax(editor, language.value));
  editor.on("change", () => unsaved.add(source.form));
  source.form.addEventListener("submit", () => (source.value = editor.getValue()));
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.querySelector("[name$=stamp]")) unsaved.add(target.form);
});

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.submitter?.formMethod === "dialog") return;
  const { target: form, submitter, timeStamp } = event;
  const isDoubleClick = timeStamp - (sentAt.get(form) ?? -Infinity) < DOUBLE_CLICK_MS;
  const question = submitter?.dataset.confirm;
  if (isDoubleClick || (question && !confirm(question))) return event.preventDefault();
  sentAt.set(form, timeStamp);
  unsaved.delete(form);
  if (submitter?.dataset.busy) submitter.textContent = submitter.dataset.busy;
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  for (const box of target.form.querySelectorAll("[name=chosen]")) box.checked = target.checked;
});
