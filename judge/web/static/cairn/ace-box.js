// Ace, in the place of a textarea.

const MODES = { c: "c_cpp", cpp: "c_cpp", pypy: "python", go: "golang" };

export function setSyntax(editor, syntax) {
  editor.session.setMode(`ace/mode/${MODES[syntax] ?? syntax}`);
}

export function makeEditor(source, label) {
  ace.config.set("basePath", new URL("../django_ace/ace", import.meta.url).pathname);
  ace.config.set("useStrictCSP", true);
  const box = Object.assign(document.createElement("div"), { className: "editor" });
  source.after(box);
  source.hidden = true;
  const made = ace.edit(box, {
    value: source.value,
    // Its colours are in code.css, so that they follow the page from light to dark.
    theme: { cssClass: "ace-cairn", cssText: "" },
    newLineMode: "unix",
    placeholder: source.placeholder,
    showFoldWidgets: false,
    showPrintMargin: false,
    useWorker: false,
    // Tab indents, so Escape is the way out.
    enableKeyboardAccessibility: true,
    textInputAriaLabel: label,
  });
  made.renderer.setScrollMargin(8, 8);
  return made;
}
