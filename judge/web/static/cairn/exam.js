// An exam's clock, and keeping the editor's text on the site, from where it is handed in.

import { csrfToken } from "./saving.js";

const TICK_MS = 250;
const ASK_MS = 20000;
// Sooner near the end, when a late draft would be no draft.
const SAVE_MS = 2000;
const LAST_SAVE_MS = 200;
const LAST_MS = 10000;

const banner = document.getElementById("exam");
const kept = document.getElementById("kept");
const insist = document.getElementById("insist");
const form = document.getElementById("solution");

let endsAt = 0;
let isAsking = false;
let timer = null;
let isSaving = false;

const typed = () => form && JSON.stringify([form.elements.language.value, form.elements.source.value]);
let saved = typed();

// Counted from the site's clock, as the student's may be wrong.
const setClock = (seconds) => (endsAt = Date.now() + 1000 * seconds);

function say(words, isTrouble = false) {
  kept.textContent = words;
  kept.className = `small ${isTrouble ? "error" : "muted"}`;
}

function fields() {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", csrfToken());
  for (const name of ["language", "source"]) body.set(name, form.elements[name].value);
  body.set("page", banner.dataset.page);
  return body;
}

async function save(isInsisting = false) {
  clearTimeout(timer);
  timer = null;
  const sending = typed();
  if (isSaving || sending === saved) return;
  isSaving = true;
  const body = fields();
  if (isInsisting) body.set("insist", "yes");
  try {
    const reply = await fetch(banner.dataset.draft, { method: "POST", body, headers: { "HX-Request": "true" } });
    insist.hidden = reply.status !== 409;
    if (reply.ok) {
      setClock((await reply.json()).seconds);
      saved = sending;
      say("Your code is kept");
    } else {
      const hasReason = reply.headers.get("Content-Type")?.startsWith("text/plain");
      say(`Not kept. ${hasReason ? await reply.text() : "Trying again."}`, true);
    }
  } catch {
    say("Not kept: the site cannot be reached. Trying again.", true);
  }
  isSaving = false;
  saveSoon();
}

function saveSoon() {
  if (typed() !== saved) timer ??= setTimeout(save, endsAt - Date.now() < LAST_MS ? LAST_SAVE_MS : SAVE_MS);
}

// The teacher may have given more time, or less.
async function ask() {
  if (isAsking) return;
  isAsking = true;
  try {
    const { seconds } = await (await fetch(banner.dataset.clock)).json();
    if (!seconds) return location.assign(banner.dataset.address);
    setClock(seconds);
    isAsking = false;
  } catch {
    setTimeout(() => (isAsking = false), SAVE_MS);
  }
}

function tick() {
  const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  document.getElementById("time-left").textContent = `${Math.floor(left / 3600)}:${two((left / 60) % 60)}:${two(left % 60)} left`;
  if (!left) ask();
}

setClock(Number(banner.dataset.seconds));
setInterval(tick, TICK_MS);
setInterval(ask, ASK_MS);
tick();

if (form) {
  // The editor may have opened with a draft that only this browser has.
  if (form.elements.source.value !== form.elements.source.defaultValue) saved = null;
  saveSoon();
  for (const name of ["cairn:edited", "change"]) form.addEventListener(name, saveSoon);
  form.addEventListener("htmx:beforeRequest", () => save());
  insist.addEventListener("click", () => save(true));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && typed() !== saved) navigator.sendBeacon(banner.dataset.draft, fields());
  });
}
