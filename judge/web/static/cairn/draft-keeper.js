// Ties the editor to its drafts: what it opens with, and that no text leaves it unkept.

import { setUpDraftList } from "./draft-list.js";
import { Drafts } from "./drafts.js";

// Deleting keeps the text from before if this much goes at a stretch, or else half of it.
const MUCH_CHARACTERS = 80;
const LITTLE_CHARACTERS = 2;

// `load` puts {source, language} into the editor.
export function keepDrafts(form, editor, load) {
  const drafts = new Drafts(form.dataset);
  const note = document.getElementById("note");
  const current = () => ({ source: editor.getValue(), language: form.elements.language.value });
  // The editor's text as it last was, with the time of its last edit if it has had one.
  let last = current();
  // The text before the deletions that are going on, and whether it has been kept.
  let stretch = null;
  let isLoading = false;
  let offered = null;

  function offer(words, action, draft) {
    offered = draft;
    note.hidden = !words;
    note.querySelector("span").textContent = words;
    note.querySelector("button").textContent = action;
  }

  function put(draft) {
    isLoading = true;
    editor.session.getUndoManager().startNewGroup();
    load(draft);
    isLoading = false;
    stretch = null;
    last = { ...current(), at: draft.at };
  }

  function replace(draft, words) {
    const before = last;
    drafts.keep(before);
    drafts.close();
    put(draft);
    last = drafts.save(current());
    const isReplaced = before.source.trim() && before.source !== last.source;
    offer(isReplaced ? `${words} What was here is under Drafts.` : "", "Bring it back", before);
  }

  const restore = (draft) => replace(draft, "The draft is restored.");

  function open() {
    const served = last;
    const { own, latest } = drafts;
    const draft = own ?? latest;
    if (own && !drafts.all.some(({ source }) => source === own.source)) drafts.keep(own);
    put(draft ?? served);
    editor.session.getUndoManager().reset();
    if (!draft) return;
    if ("chosen" in form.dataset) {
      put(served);
      const what = "review" in form.dataset ? "A review starts afresh." : "examDraft" in form.dataset ? "This is what the site has kept." : "This is earlier code.";
      if (served.source !== draft.source) offer(`${what} Your unsent draft is under Drafts.`, "Bring it back", draft);
    } else if (latest?.at > draft.at && latest.source !== draft.source) {
      offer("This is what this tab had. Another tab has a newer draft.", "Open it", latest);
    } else if ("hasSubmission" in form.dataset && served.source !== draft.source) {
      offer("This is your unsent draft. The result below is of your last submission.", "Open that", served);
    }
  }

  function edited({ action }) {
    if (isLoading) return;
    const now = current();
    stretch = action === "remove" ? (stretch ?? { from: last, isKept: false }) : null;
    if (stretch && !stretch.isKept) {
      const [had, has] = [stretch.from.source.length, now.source.length];
      stretch.isKept = had - has >= MUCH_CHARACTERS || (had - has > LITTLE_CHARACTERS && has <= had / 2);
      if (stretch.isKept) drafts.keep(stretch.from);
    }
    last = drafts.save(now);
  }

  open();
  editor.on("change", edited);
  form.elements.language.addEventListener("change", () => (last = drafts.save(current())));
  note.querySelector("button").addEventListener("click", () => restore(offered));
  setUpDraftList(form, drafts, current, restore);

  return {
    replace,
    // What is run or submitted stays a draft of its own. Call what this returns once it is a submission.
    sending() {
      offer("");
      const sent = (last = drafts.save(current()));
      drafts.close();
      return () => drafts.forget(sent);
    },
  };
}
