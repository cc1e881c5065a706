// Code editors, and ticking every test.

import { makeEditor, setSyntax } from "./ace-box.js";
import { unsaved } from "./saving.js";

for (const source of document.querySelectorAll("textarea[data-syntax]")) {
  const language = source.form.querySelector("[name$=language]");
  const editor = makeEditor(source, source.labels[0].textContent);
  setSyntax(editor, language?.value ?? source.dataset.syntax);
  language?.addEventListener("change", () => setSyntax(editor, language.value));
  editor.on("change", () => unsaved.add(source.form));
  source.form.addEventListener("submit", () => (source.value = editor.getValue()));
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  for (const box of target.form.querySelectorAll("[name=chosen]")) box.checked = target.checked;
});
