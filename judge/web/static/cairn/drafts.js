// The history of one user's code for one problem, in this browser.
//
// Each draft has a name of its own, and only the page that began it writes to it, so no tab can
// overwrite another's. A visitor's stay in their tab, where they do not greet the next person.

import { inBrowser, inPage, inTab } from "./storage.js";

export const MAX_DRAFTS = 30;
// The newest are never dropped to keep to that.
const SPARED_DRAFTS = 5;
const SPARED_MS = 30 * 86_400_000;
// A draft that has been edited for this long is left as it is, and another begins.
const MAX_EDITING_MS = 5 * 60_000;
const DRAFT = "cairn:draft:";

const hasText = (draft) => typeof draft?.source === "string" && draft.source.trim() !== "";
const linesOf = (draft) => new Set(draft.source.split("\n").map((line) => line.trim()));

// The newest first. One that an earlier release stored has no time.
function draftsOn(shelves, names) {
  const found = shelves.flatMap((shelf) => names(shelf).map((name) => [name, { at: 0, ...shelf.get(name), name }]));
  return [...new Map(found).values()].filter(hasText).sort((a, b) => b.at - a.at);
}

// The one with the least text that no other has, and of those the oldest.
function leastDistinct(drafts) {
  const lines = drafts.map(linesOf);
  const counts = new Map();
  for (const line of lines.flatMap((each) => [...each])) counts.set(line, (counts.get(line) ?? 0) + 1);
  const sizes = lines.slice(SPARED_DRAFTS).map((own) => [...own].filter((line) => counts.get(line) === 1).join("").length);
  return drafts[SPARED_DRAFTS + sizes.lastIndexOf(Math.min(...sizes))];
}

// Whoever's they are, but never someone's latest for a problem.
function dropOldDrafts() {
  const seen = new Set();
  for (const { name, at } of draftsOn([inBrowser], (shelf) => shelf.names(DRAFT))) {
    const history = name.split(":", 4).join(":");
    if (seen.has(history) && at < Date.now() - SPARED_MS) inBrowser.remove(name);
    seen.add(history);
  }
}

export class Drafts extends EventTarget {
  #shelves;
  #key;
  // The draft that edits go to: {name, began}.
  #open = null;
  #latestAt = 0;
  #hasMadeRoom = false;

  constructor({ user, problem }) {
    super();
    this.#key = `${user}:${problem}`;
    this.#shelves = user ? [inBrowser, inTab, inPage] : [inTab, inPage];
    // An earlier release kept one text in the browser and one in the tab, under this same name.
    for (const shelf of [inBrowser, inTab]) {
      const old = shelf.get(DRAFT + this.#key);
      if (!hasText(old)) continue;
      shelf.remove(DRAFT + this.#key);
      this.keep({ ...old, at: this.#now() });
    }
    addEventListener("storage", ({ key }) => key?.includes(this.#key) !== false && this.#changed());
  }

  get all() {
    return this.#on(this.#shelves);
  }

  // Those that are on a shelf which does not last as long as it should.
  get endangered() {
    return this.#on(this.#shelves.slice(1));
  }

  // What this tab last had in its editor, unless that has been submitted.
  get own() {
    const draft = inTab.get(`cairn:editor:${this.#key}`);
    return hasText(draft) ? draft : null;
  }

  // The newest from any tab, unless something has been submitted since.
  get latest() {
    const [draft] = this.all;
    return draft?.at > this.#sentAt ? draft : null;
  }

  // An edit. It takes the place of the edit before, until `close`.
  save({ source, language }) {
    const draft = { source, language, at: this.#now() };
    if (!inTab.set(`cairn:editor:${this.#key}`, draft)) inTab.remove(`cairn:editor:${this.#key}`);
    if (!hasText(draft)) {
      // It holds the last letter that was deleted.
      if (this.#open) this.remove([this.#open]);
      return draft;
    }
    if (draft.at - this.#open?.began > MAX_EDITING_MS) this.close();
    const isNew = !this.#open;
    this.#open ??= { name: this.#newName(), began: draft.at };
    this.#write(this.#open.name, draft, isNew);
    return draft;
  }

  close() {
    this.#open = null;
  }

  // Makes sure that no later edit takes this text away.
  keep({ source, language, at }) {
    if (!hasText({ source })) return;
    if (this.all.some((each) => each.name === this.#open?.name && each.source === source)) return this.close();
    this.#write(this.#newName(), { source, language, at: at ?? this.#now() }, true);
  }

  // Once it is submitted, the site has it.
  forget({ source, at }) {
    this.#shelves.some((shelf) => shelf.set(`cairn:sent:${this.#key}`, at));
    if (this.own?.source === source) inTab.remove(`cairn:editor:${this.#key}`);
    this.remove(this.all.filter((each) => each.source === source));
  }

  remove(drafts) {
    for (const { name } of drafts) this.#shelves.forEach((shelf) => shelf.remove(name));
    this.#changed();
  }

  get #sentAt() {
    return Math.max(...this.#shelves.map((shelf) => Number(shelf.get(`cairn:sent:${this.#key}`)) || 0));
  }

  #on(shelves) {
    return draftsOn(shelves, (shelf) => shelf.names(`${DRAFT}${this.#key}:`));
  }

  // Later than all before it, even if the clock has been set back.
  #now() {
    this.#latestAt ||= Math.max(this.all[0]?.at ?? 0, this.#sentAt);
    return (this.#latestAt = Math.max(Date.now(), this.#latestAt + 1));
  }

  #newName() {
    return `${DRAFT}${this.#key}:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  }

  #write(name, draft, isNew) {
    let place = this.#shelves.findIndex((shelf) => shelf.set(name, draft));
    if (place && this.#shelves[0] === inBrowser && !this.#hasMadeRoom) {
      this.#hasMadeRoom = true;
      dropOldDrafts();
      place = inBrowser.set(name, draft) ? 0 : place;
    }
    // An earlier state of it on a better shelf stays, as it may be all that outlasts this page.
    this.#shelves.slice(place + 1).forEach((shelf) => shelf.remove(name));
    if (isNew) this.#trim();
    this.#changed();
  }

  #trim() {
    for (let drafts = this.all; drafts.length > MAX_DRAFTS; drafts = this.all) this.remove([leastDistinct(drafts)]);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
