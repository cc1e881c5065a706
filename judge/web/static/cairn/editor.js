// Puts Ace in the place of the solution form's textarea, which remains what is sent.

import { makeEditor, setSyntax } from "./ace-box.js";
import { draftsFor } from "./drafts.js";
import { setUpOwnInput } from "./own-input.js";

const OFFLINE = "The site could not be reached. Your code is still here; try again in a moment.";

const form = document.getElementById("solution");
const { source, language, file } = form.elements;
const result = document.getElementById("result");
const refusal = document.getElementById("refusal");
const note = document.getElementById("note");
const drafts = draftsFor(form.dataset);
let blameMarker = null;
let judgedSource = source.value;

function chooseLanguage(key) {
  if ([...language.options].some((option) => option.value === key)) language.value = key;
  const { syntax, description } = language.selectedOptions[0].dataset;
  setSyntax(editor, syntax);
  document.getElementById("toolchain").textContent = description;
}

function load(draft) {
  chooseLanguage(draft.language);
  editor.setValue(draft.source, -1);
  // Python refuses a file that mixes the two.
  editor.session.setUseSoftTabs(!/^\t/m.test(draft.source));
}

function saveDraft() {
  drafts.save({ source: source.value, language: language.value });
}

function blame(line) {
  editor.session.removeMarker(blameMarker);
  if (!line || source.value !== judgedSource) return;
  blameMarker = editor.session.addMarker(new ace.Range(line - 1, 0, line - 1, 1), "blamed", "fullLine");
}

function showShares(percents) {
  const { session } = editor;
  const isShown = source.value === judgedSource && Object.keys(percents).length > 0;
  if (!isShown && !session.gutterRenderer) return;
  const digits = String(session.getLength()).length;
  // No-break spaces, as the gutter collapses others.
  const getText = (_, row) => (percents[row + 1] ? `${percents[row + 1]}%` : "") + String(row + 1).padStart(digits + 2, "\u00a0");
  const getWidth = (_, __, { characterWidth }) => (digits + 6) * characterWidth;
  session.gutterRenderer = isShown ? { getText, getWidth } : null;
  editor.renderer.updateFull(true);
}

function explain(status, type, text) {
  if (type?.startsWith("text/plain")) return text;
  if (status === 403) return "Your session has changed. Reload the page; your code is kept.";
  return `The site answered with error ${status}. Your code is still here; try again in a moment.`;
}

async function openFile(chosen) {
  refusal.textContent = "";
  const refuse = (why) => (refusal.textContent = `${chosen.name}: ${why}`);
  if (chosen.size > Number(form.dataset.mostFileBytes)) return refuse(form.dataset.tooLarge);
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.set("language", language.value);
  body.set("file", chosen);
  try {
    const reply = await fetch(form.dataset.readFile, { method: "POST", body });
    if (!reply.ok) return refuse(explain(reply.status, reply.headers.get("Content-Type"), await reply.text()));
    const opened = await reply.json();
    load(opened);
    if (language.value !== opened.language) refuse("its language is not offered here.");
  } catch {
    refuse(OFFLINE);
  }
}

// Each text is an edit of its own, so that Undo leads back through those that it replaced.
function restore() {
  const sent = { source: source.value, language: language.value };
  const unsent = drafts.load();
  const texts = "chosen" in form.dataset ? [...unsent, sent] : [sent, ...unsent];
  const distinct = texts.filter((text, at) => text.source !== texts[at + 1]?.source);
  distinct.forEach((text, at) => {
    load(text);
    if (at === 0) editor.session.getUndoManager().reset();
    editor.session.getUndoManager().startNewGroup();
  });
  source.value = editor.getValue();
  if (unsent.some((text) => text.source !== source.value)) {
    note.textContent = "This replaced a draft that you had not sent. Ctrl+Z in the editor brings it back.";
  } else if (sent.source && sent.source !== source.value) {
    note.textContent = "This is your unsent draft. The result below is of your last submission.";
  }
  if (unsent.length && !("chosen" in form.dataset)) saveDraft();
}

const editor = makeEditor(source, "Source code");
restore();
blame(Number(result.querySelector(".report")?.dataset.line));
// A reload should bring back the draft, not the old submission that it began from.
if (location.search) history.replaceState(null, "", location.pathname);

editor.on("change", () => {
  source.value = editor.getValue();
  blame(0);
  showShares({});
  saveDraft();
});

language.addEventListener("change", () => {
  chooseLanguage(language.value);
  saveDraft();
});

file.parentElement.classList.add("button");
file.addEventListener("change", () => {
  const [chosen] = file.files;
  file.value = "";
  if (chosen) openFile(chosen);
});

form.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
form.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});

document.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    // On a link it opens a new tab, as everywhere.
    if (!event.shiftKey && event.target.closest("a")) return;
    event.preventDefault();
    event.stopPropagation();
    ((!event.shiftKey && form.elements.run) || form.querySelector(".primary")).click();
  },
  { capture: true },
);

form.addEventListener("htmx:beforeRequest", () => {
  refusal.textContent = note.textContent = "";
  judgedSource = source.value;
  saveDraft();
});
form.addEventListener("htmx:sendError", () => (refusal.textContent = OFFLINE));
form.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  refusal.textContent = explain(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText);
});
result.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== result) return;
  if (result.querySelector("[data-submission]")) drafts.forget(judgedSource);
  result.scrollIntoView({ block: "nearest" });
});
result.addEventListener("cairn:explained", ({ detail }) => showShares(detail.percents));
result.addEventListener("cairn:report", ({ detail }) => {
  showShares({});
  blame(detail.line);
  if (!detail.verdict) return;
  result.scrollIntoView({ block: "nearest" });
  if (result.querySelector("[data-submission]")) refreshPane(result.querySelector("[data-solved]"));
});

// A verdict changes what the other tabs hold. The statement is left where it is being read.
function refreshPane(isSolved) {
  const tab = document.querySelector("#pane .tabs [aria-current]");
  if (isSolved) document.getElementById("solved").hidden = false;
  if (tab.id !== "to-statement" && (isSolved || tab.id === "to-submissions")) tab.click();
}

result.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-line], a[data-pane]");
  if (!link) return;
  event.preventDefault();
  if (link.dataset.pane) {
    const tab = document.getElementById(link.dataset.pane);
    tab.focus();
    return tab.click();
  }
  editor.gotoLine(Number(link.dataset.line), Infinity);
  editor.focus();
});

setUpOwnInput(form, result);
