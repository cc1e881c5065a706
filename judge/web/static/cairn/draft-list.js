// The list of drafts, and the warning when this browser cannot keep them.

const PREVIEW_CHARACTERS = 20_000;
const dialog = document.getElementById("drafts");
const list = dialog.querySelector("ol");
const row = dialog.querySelector("template").content.firstElementChild;
const part = (name, root = dialog) => root.querySelector(`[data-part=${name}]`);
const localTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

function download(name, source) {
  const href = URL.createObjectURL(new Blob([source], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The line that tells it best from the newer one above it.
function tellingLine(lines, newer) {
  const known = new Set(newer?.source.split("\n"));
  const written = lines.filter((line) => line.trim());
  return (written.find((line) => !known.has(line)) ?? written[0]).trim().slice(0, 200);
}

// `current` gives the editor's text, and `restore` puts a draft there.
export function setUpDraftList(form, drafts, current, restore) {
  const warning = document.getElementById("unkept");
  let deleted = [];

  function rowFor(draft, newer) {
    const item = row.cloneNode(true);
    const lines = draft.source.trimEnd().split("\n");
    const option = [...form.elements.language.options].find(({ value }) => value === draft.language);
    const isCurrent = draft.source === current().source;
    const rest = draft.source.length > PREVIEW_CHARACTERS ? "\n[the rest is left out]" : "";
    part("time", item).textContent = localTime.format(draft.at);
    part("size", item).textContent = `${option?.text ?? draft.language}, ${lines.length} line${lines.length === 1 ? "" : "s"}`;
    part("line", item).textContent = tellingLine(lines, newer);
    part("source", item).textContent = draft.source.slice(0, PREVIEW_CHARACTERS) + rest;
    part(isCurrent ? "restore" : "current", item).remove();
    part("restore", item)?.addEventListener("click", () => {
      dialog.close();
      restore(draft);
    });
    part("download", item).addEventListener("click", () => download(`${form.dataset.problem}-${option?.dataset.file ?? "solution.txt"}`, draft.source));
    return item;
  }

  function show() {
    const distinct = drafts.all.filter((draft, at, all) => all.findIndex(({ source }) => source === draft.source) === at);
    list.replaceChildren(...distinct.map((draft, at) => rowFor(draft, distinct[at - 1])));
    part("none").hidden = distinct.length > 0;
    part("delete").hidden = distinct.every(({ source }) => source === current().source);
    part("deleted").hidden = !deleted.length;
  }

  function warn() {
    warning.hidden = !drafts.endangered.length;
  }

  for (const opener of document.querySelectorAll("[data-opens-drafts]")) {
    opener.addEventListener("click", () => {
      show();
      dialog.showModal();
    });
  }
  part("delete").addEventListener("click", () => {
    const others = drafts.all.filter(({ source }) => source !== current().source);
    deleted.push(...others);
    drafts.remove(others);
    // There may be room now.
    for (const draft of drafts.endangered) {
      drafts.remove([draft]);
      drafts.keep(draft);
    }
    show();
    part("undo").focus();
  });
  part("undo").addEventListener("click", () => {
    deleted.forEach((draft) => drafts.keep(draft));
    deleted = [];
    show();
    part("delete").focus();
  });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  document.addEventListener("cairn:owner", ({ detail }) => detail.isAway && dialog.close());
  drafts.addEventListener("change", warn);
  addEventListener("beforeunload", (event) => drafts.endangered.length && event.preventDefault());
  warn();
}
