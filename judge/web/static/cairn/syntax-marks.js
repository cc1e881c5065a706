// Marks Python's syntax error once typing pauses. The site finds it, so it is the one that grading would.

import { csrfToken } from "./saving.js";

const PAUSE_MS = 700;
// Between two requests, so that a class that is typing does not crowd the site.
const REST_MS = 2500;

export function markSyntax(form, editor) {
  const { session } = editor;
  const said = document.getElementById("syntax");
  let timer, marker, fault;
  let askedAt = -Infinity;

  function show(found) {
    if (!found && !fault) return;
    fault = found;
    session.removeMarker(marker);
    session.setAnnotations(fault ? [{ row: fault.line - 1, text: fault.message, type: "error" }] : []);
    said.textContent = said.title = fault ? `Line ${fault.line}: ${fault.message}` : "";
    if (!fault) return;
    const row = Math.min(fault.line, session.getLength()) - 1;
    const letters = [...session.getLine(row)];
    // Python counts characters, and Ace UTF-16 units. What is missing at the end marks the last one.
    const [start, end] = [Math.min(fault.column, letters.length), fault.end].map((at) => letters.slice(0, Math.max(0, at - 1)).join("").length);
    marker = session.addMarker(new ace.Range(row, start, row, Math.max(end, start + 1)), "syntax-fault", "text");
  }

  async function check() {
    const source = editor.getValue();
    const { value, dataset } = form.elements.language.selectedOptions[0];
    const isCheckable = () => form.elements.language.value === "python" && editor.getValue() === source;
    if (value !== "python" || !source.trim() || !dataset.description.startsWith(form.dataset.ownPython)) return;
    askedAt = performance.now();
    const token = csrfToken();
    try {
      const reply = await fetch(form.dataset.checkSyntax, { method: "POST", body: new URLSearchParams({ source }), headers: { "X-CSRFToken": token } });
      const found = await reply.json();
      if (found.line && isCheckable()) show(found);
    } catch {
      // Running the code will say so.
    }
  }

  function changed() {
    show(null);
    clearTimeout(timer);
    timer = setTimeout(check, Math.max(PAUSE_MS, askedAt + REST_MS - performance.now()));
  }

  editor.on("change", changed);
  form.elements.language.addEventListener("change", changed);
  said.addEventListener("click", () => {
    editor.gotoLine(fault.line, fault.column - 1);
    editor.focus();
  });
}
