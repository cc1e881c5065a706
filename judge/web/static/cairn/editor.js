// Puts Ace in the place of the solution form's textarea, which remains what is sent.

import { makeEditor, setSyntax } from "./ace-box.js";
import { keepDrafts } from "./draft-keeper.js";
import { setUpSettings } from "./editor-settings.js";
import { setUpNote } from "./note-dialog.js";
import { setUpOwnInput } from "./own-input.js";
import { setOwnerAway } from "./owner.js";
import { refreshPane } from "./panes.js";
import { setUpSplitters } from "./splitters.js";
import { markSyntax } from "./syntax-marks.js";
import { csrfToken } from "./saving.js";

const OFFLINE = "The site could not be reached. Your code is still here; try again in a moment.";

const form = document.getElementById("solution");
const { source, language, file } = form.elements;
const result = document.getElementById("result");
const refusal = document.getElementById("refusal");
const signIn = document.getElementById("sign-in-again");
let blameMarker = null;
let judgedSource = source.value;
let onSubmitted = null;
// Only a result that was asked for is scrolled to. Otherwise the statement comes first.
let isResultAwaited = new URLSearchParams(location.search).has("run");

function chooseLanguage(key) {
  if ([...language.options].some((option) => option.value === key)) language.value = key;
  const { syntax, description } = language.selectedOptions[0].dataset;
  setSyntax(editor, syntax);
  document.getElementById("toolchain").textContent = description;
}

function load(draft) {
  chooseLanguage(draft.language);
  editor.setValue(draft.source, -1);
  suitIndent();
}

// Signing in in another tab replaces the token that this page came with.
function renewTokens() {
  const token = csrfToken();
  for (const field of token ? document.getElementsByName("csrfmiddlewaretoken") : []) field.value = token;
}

function refuse(words, needsSignIn = false) {
  refusal.textContent = words;
  signIn.hidden = !needsSignIn;
  if (words) refusal.scrollIntoView({ block: "nearest" });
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
  if (status === 403) return "Your session has ended, so nothing was sent. Your code is still here.";
  if (status === 404) return "This problem is no longer open to you. Your code is still here.";
  return `The site answered with error ${status}. Your code is still here; try again in a moment.`;
}

async function openFile(chosen) {
  refuse("");
  const refuseFile = (why) => refuse(`${chosen.name}: ${why}`);
  if (chosen.size > Number(form.dataset.mostFileBytes)) return refuseFile(form.dataset.tooLarge);
  renewTokens();
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.set("language", language.value);
  body.set("file", chosen);
  try {
    const reply = await fetch(form.dataset.readFile, { method: "POST", body });
    if (!reply.ok) return refuseFile(explain(reply.status, reply.headers.get("Content-Type"), await reply.text()));
    const opened = await reply.json();
    drafts.replace(opened, `${chosen.name} is open.`);
    if (language.value !== opened.language) refuseFile("its language is not offered here.");
  } catch {
    refuseFile(OFFLINE);
  }
}

const editor = makeEditor(source, "Source code");
editor.on("change", () => {
  source.value = editor.getValue();
  blame(0);
  showShares({});
  form.dispatchEvent(new Event("cairn:edited"));
});
const suitIndent = setUpSettings(form, editor);
markSyntax(form, editor);
setUpSplitters(() => editor.resize());
setUpNote();
const drafts = keepDrafts(form, editor, load);
blame(Number(result.querySelector(".report")?.dataset.line));

// A reload should bring back the draft, not the old submission that it began from.
const address = new URL(location);
for (const name of ["from", "run", "hints", "as", "review"]) address.searchParams.delete(name);
history.replaceState(null, "", address);

language.addEventListener("change", () => chooseLanguage(language.value));

document.getElementById("start-again")?.addEventListener("click", ({ target }) => {
  drafts.replace({ source: target.dataset.starter, language: "python" }, "This is the starter code.");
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
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target.closest("dialog")) return;
    // On a link it opens a new tab, as everywhere.
    if (!event.shiftKey && event.target.closest("a")) return;
    event.preventDefault();
    event.stopPropagation();
    ((!event.shiftKey && form.elements.run) || form.querySelector(".primary")).click();
  },
  { capture: true },
);

document.addEventListener("submit", renewTokens, { capture: true });
document.addEventListener("cairn:owner", ({ detail }) => !detail.isAway && !signIn.hidden && refuse(""));
form.addEventListener("htmx:beforeRequest", () => {
  refuse("");
  judgedSource = source.value;
  onSubmitted = drafts.sending();
});
form.addEventListener("htmx:sendError", () => refuse(OFFLINE));
form.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  refuse(explain(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText), xhr.status === 403);
});
result.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== result) return;
  setOwnerAway(false);
  if (result.querySelector("[data-submission]")) onSubmitted();
  isResultAwaited = true;
  result.scrollIntoView({ block: "nearest" });
});
result.addEventListener("cairn:explained", ({ detail }) => showShares(detail.percents));
result.addEventListener("cairn:report", ({ detail }) => {
  showShares({});
  blame(detail.line);
  if (!detail.verdict) return;
  if (isResultAwaited) result.scrollIntoView({ block: "nearest" });
  if (!result.querySelector("[data-submission]")) return;
  // A verdict changes what the other tabs hold. The statement is left where it is being read.
  if (!result.querySelector("[data-solved]")) return refreshPane("submissions");
  document.getElementById("solved").hidden = false;
  refreshPane("editorial", "solutions", "submissions");
});

result.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-line]");
  if (!link) return;
  event.preventDefault();
  editor.gotoLine(Number(link.dataset.line), Infinity);
  editor.focus();
});

setUpOwnInput(form, result);
