// Completion, and the editor's settings, which this browser remembers.

import { inBrowser } from "./storage.js";

const KEY = "cairn:settings";
const MIN_PREFIX = 2;

function setUpCompletion(form, editor) {
  const { keyWordCompleter, textCompleter } = ace.require("ace/ext/language_tools");
  const words = [...new Set(form.dataset.pythonWords.split(" "))].map((value) => ({ value, meta: "Python", score: 0 }));
  const ofLanguage = {
    getCompletions(_, session, at, prefix, reply) {
      // Ace's own list is Python 2's.
      if (session.getMode().$id !== "ace/mode/python") return keyWordCompleter.getCompletions(_, session, at, prefix, reply);
      reply(null, session.getLine(at.row)[at.column - prefix.length - 1] === "." ? [] : words);
    },
  };
  const inCodeOnly = ({ getCompletions }) => ({
    getCompletions(_, session, at, prefix, reply) {
      const isText = /comment|string|numeric/.test(session.getTokenAt(at.row, at.column)?.type);
      isText ? reply(null, []) : getCompletions(_, session, at, prefix, reply);
    },
  });
  editor.setOptions({ enableBasicAutocompletion: [textCompleter, ofLanguage].map(inCodeOnly), liveAutocompletionThreshold: MIN_PREFIX });
  const list = ace.require("ace/autocomplete").Autocomplete.for(editor);
  list.exactMatch = true;
  // Until an entry is chosen with the arrows, Enter stays a new line. Ctrl+Space chooses the first, and leaves that set.
  editor.commands.on("exec", () => {
    if (!list.activated) list.autoSelect = false;
  });
  // Ace narrows the list on a timer, which a busy browser runs after the next keys: they would replace the wrong letters.
  editor.on("changeSelection", () => queueMicrotask(() => list.activated && list.updateCompletions(true)));
}

// Returns a function that makes the indent suit the text that has been loaded.
export function setUpSettings(form, editor) {
  const box = document.getElementById("editor-settings");
  const fields = Object.fromEntries([...box.querySelectorAll("[data-setting]")].map((each) => [each.dataset.setting, each]));
  const property = (field) => (field.type === "checkbox" ? "checked" : "value");

  function suitIndent() {
    const [source, { value }] = [editor.getValue(), fields.indent];
    // Python refuses a file that mixes tabs and spaces.
    const hasTabs = /^\t/m.test(source) || (value === "tab" && !/^ +\S/m.test(source));
    editor.session.setOptions({ useSoftTabs: !hasTabs, tabSize: Number(value) || 4 });
  }

  function apply() {
    form.closest(".solution").style.setProperty("--code-size", `${fields.size.value / 16}rem`);
    editor.renderer.updateFontSize();
    editor.setOption("enableLiveAutocompletion", fields.completes.checked);
    editor.setKeyboardHandler(fields.vim.checked ? "ace/keyboard/vim" : null);
    suitIndent();
  }

  function recall() {
    for (const [name, value] of Object.entries(inBrowser.get(KEY) ?? {})) {
      const field = fields[name];
      if (field?.type === "checkbox" || [...(field?.options ?? [])].some((each) => each.value === value)) field[property(field)] = value;
    }
    apply();
  }

  box.addEventListener("change", () => {
    inBrowser.set(KEY, Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field[property(field)]])));
    apply();
  });
  addEventListener("storage", ({ key }) => key === KEY && recall());
  // Vim has its own use for Escape.
  editor.container.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !event.shiftKey) return;
    event.stopPropagation();
    box.querySelector("summary").focus();
  }, { capture: true });
  document.getElementById("replace").addEventListener("click", () => {
    box.open = false;
    editor.execCommand("replace");
  });
  setUpCompletion(form, editor);
  recall();
  return suitIndent;
}
