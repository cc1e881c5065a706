// Code editors, and a warning before unsaved text is left behind.

import { makeEditor, setSyntax } from "./ace-box.js";

const unsaved = new Set();

for (const source of document.querySelectorAll("textarea[data-syntax]")) {
  const language = source.form.querySelector("[name$=language]");
  const editor = makeEditor(source, source.labels[0].textContent);
  setSyntax(editor, language.value);
  language.addEventListener("change", () => setSyntax(editor, language.value));
  editor.on("change", () => {
    source.value = editor.getValue();
    unsaved.add(source.form);
  });
}

document.addEventListener("input", ({ target }) => target.matches("form textarea[name]") && unsaved.add(target.form));

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  unsaved.delete(event.target);
  if (event.submitter?.dataset.busy) event.submitter.textContent = event.submitter.dataset.busy;
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  for (const box of target.form.querySelectorAll("[name=chosen]")) box.checked = target.checked;
});
