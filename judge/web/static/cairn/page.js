// What every page gains from JavaScript. Each works without it.

import "./live.js";
import "./saving.js";

const localTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const zoneName = new Intl.DateTimeFormat(undefined, { timeZoneName: "short" });
const zoneAt = (moment) => zoneName.formatToParts(moment).find((part) => part.type === "timeZoneName").value;

function enhance(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.title ||= time.textContent;
    const moment = new Date(time.dateTime);
    time.textContent = localTime.format(moment) + ("named" in time.dataset ? ` ${zoneAt(moment)}` : "");
  }
  for (const each of root.querySelectorAll("[data-copy], [data-print], [data-scripted]")) each.hidden = false;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers have no navigator.clipboard over plain HTTP, as on a classroom's network.
    const field = Object.assign(document.createElement("textarea"), { value: text });
    field.className = "unseen";
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    return copied;
  }
}

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  const copied = await copy(button.closest(".text").querySelector("pre")?.textContent ?? "");
  button.focus({ preventScroll: true });
  button.textContent = copied ? "Copied" : "Select it and copy";
  setTimeout(() => (button.textContent = "Copy"), 1500);
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A form that filters a list keeps its choices in the address, as it would without a script.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!(detail.successful && target.matches("[data-in-address]"))) return;
  const chosen = new URLSearchParams([...new FormData(target)].filter(([, value]) => value));
  history.replaceState(null, "", `${location.pathname}?${chosen}`);
});

document.addEventListener("submit", (event) => {
  const boxes = [...event.target.querySelectorAll("input[name=id]")];
  if (!boxes.length || boxes.filter((box) => box.checked).length === 2) return;
  event.preventDefault();
  boxes[0].setCustomValidity("Tick two submissions to compare.");
  boxes[0].reportValidity();
  event.target.addEventListener("input", () => boxes[0].setCustomValidity(""), { once: true });
});

// Choosing a problem from the suggestions adds it to the list beside them.
document.addEventListener("input", ({ target }) => {
  const list = document.getElementById(target.dataset.addsTo);
  const isPicked = [...(target.list?.options ?? [])].some(({ value }) => value === target.value);
  if (!(list && isPicked)) return;
  list.value = `${list.value.trim()}\n${target.value.match(/\(([^()]+)\)$/)[1]}`.trim();
  target.value = "";
});

// So that the days of a calendar are the reader's own.
const { timeZone } = localTime.resolvedOptions();
document.cookie = `cairn_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("htmx:load", ({ target }) => enhance(target));
enhance(document);
