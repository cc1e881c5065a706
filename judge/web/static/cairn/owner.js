// Hides a page's code while another tab has seen its owner signed out, or someone else signed in.

import "./storage.js";

const { user } = document.body.dataset;
const tabs = new BroadcastChannel("cairn:user");

export function setOwnerAway(isAway) {
  document.body.classList.toggle("owner-away", isAway);
  document.dispatchEvent(new CustomEvent("cairn:owner", { detail: { isAway } }));
}

// An error page may not know who is signed in, and one that Back has found may be out of date.
const isKnown = user || document.querySelector(".top .actions");
const isFresh = performance.getEntriesByType("navigation")[0]?.type !== "back_forward";
if (isKnown && isFresh) tabs.postMessage(user);
if (user) tabs.addEventListener("message", ({ data }) => setOwnerAway(data !== user));
