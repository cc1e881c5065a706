// Keeps a contest's pages up to date: its clock, its messages and its scoreboard.
// The stream says only that something has changed. The page then asks for what its reader may see.

import { unsaved } from "./saving.js";

const TICK_MS = 250;
const RETRY_MS = 2000;
const REPLAY_MS = 15000;
const MIN_PAUSE_MS = 300;
const DISMISSED = "cairn:dismissed";

const banner = () => document.getElementById("contest");
const hasBoard = () => Boolean(document.querySelector("[data-live=board]"));
const announcer = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
const stale = new Set();
let seen = { news: banner().dataset.news, board: "" };
let stream = null;
let isRefreshing = false;
let goal = null;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// What the reader has typed, ticked or scrolled to stays as it was.
function replace(old, fresh) {
  const focused = document.activeElement;
  const sideways = old.querySelector(".flush")?.scrollLeft;
  for (const kept of old.querySelectorAll("[data-kept]")) {
    const isTyped = kept.contains(focused) || unsaved.has(kept.querySelector("form"));
    if (kept.dataset.kept !== "while-typed" || isTyped) fresh.querySelector(`#${kept.id}`)?.replaceWith(kept);
  }
  old.replaceWith(fresh);
  if (sideways) fresh.querySelector(".flush").scrollLeft = sideways;
  if (focused?.isConnected) focused.focus({ preventScroll: true });
  htmx.process(fresh);
  htmx.trigger(fresh, "htmx:load");
}

async function refresh(kinds) {
  const isAll = kinds.has("news");
  const parts = [...document.querySelectorAll(isAll ? "[data-live]" : "[data-live=board]")];
  const page = await fetched(parts.length ? location.href : banner().dataset.address);
  for (const old of isAll ? [...parts, banner()] : parts) {
    const fresh = page.getElementById(old.id);
    if (fresh) replace(old, fresh);
  }
  if (isAll) bannerChanged();
  document.querySelector(".projected .next")?.scrollIntoView({ block: "center" });
}

async function markStale(kind) {
  stale.add(kind);
  if (isRefreshing) return;
  isRefreshing = true;
  while (stale.size) {
    const kinds = new Set(stale);
    const began = performance.now();
    stale.clear();
    try {
      await refresh(kinds);
      // The busier the site is, the less often it is asked.
      await pause(Math.max(MIN_PAUSE_MS, 2 * (performance.now() - began)));
    } catch {
      kinds.forEach((each) => stale.add(each));
      await pause(RETRY_MS);
    }
  }
  isRefreshing = false;
}

function follow() {
  stream?.close();
  // A browser has few connections to one site, so a hidden tab gives its own up.
  if (document.hidden) return;
  stream = new EventSource(banner().dataset.stream + (hasBoard() ? "?board" : ""));
  stream.addEventListener("message", ({ data }) => {
    const [news, board = ""] = data.split(" ");
    if (news !== seen.news) markStale("news");
    else if (board !== seen.board) markStale("board");
    seen = { news, board };
  });
  stream.addEventListener("error", ({ target }) => {
    if (target.readyState === EventSource.CLOSED) setTimeout(follow, RETRY_MS);
  });
}

function bannerChanged() {
  // Counted from the site's clock, as the reader's may be wrong.
  const left = banner().querySelector("[data-seconds]")?.dataset.seconds;
  goal = left ? Date.now() + 1000 * Number(left) : null;
  const news = banner().querySelector(".news");
  if (!news) return;
  news.hidden = localStorage.getItem(DISMISSED) === news.dataset.id;
  const latest = news.querySelector("p").textContent;
  if (!news.hidden && announcer.textContent !== latest) announcer.textContent = latest;
}

function tick() {
  if (goal === null) return;
  const left = Math.max(0, Math.ceil((goal - Date.now()) / 1000));
  const days = left >= 86400 ? `${Math.floor(left / 86400)} d ` : "";
  const time = new Date(1000 * left).toISOString().slice(11, 19).replace(/^0/, "");
  banner().querySelector("[data-seconds]").textContent = days + time;
  if (left) return;
  goal = null;
  markStale("news");
}

document.addEventListener("click", ({ target }) => {
  const news = target.closest("[data-dismiss]")?.closest(".news");
  if (!news) return;
  news.hidden = true;
  localStorage.setItem(DISMISSED, news.dataset.id);
});
document.addEventListener("htmx:afterRequest", ({ target }) => target.matches("[data-marks-read]") && markStale("news"));
document.addEventListener("visibilitychange", follow);

// In a virtual contest, the field moves on and messages come with no event.
setInterval(() => "replaying" in banner().dataset && markStale("news"), REPLAY_MS);
setInterval(tick, TICK_MS);
document.querySelector("main").append(announcer);
follow();
bannerChanged();
