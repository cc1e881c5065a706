// The private note, in a dialog. Closing that saves it.

import { unsaved } from "./saving.js";

export function setUpNote() {
  const dialog = document.getElementById("note-dialog");
  if (!dialog) return;
  const link = document.getElementById("open-note");
  const form = () => dialog.querySelector("form");

  link.addEventListener("click", async (event) => {
    event.preventDefault();
    // Another tab may have changed it.
    if (!unsaved.has(form())) await htmx.ajax("GET", link.href, { target: dialog.firstElementChild }).catch(() => {});
    if (!form()) return location.assign(link.href);
    dialog.showModal();
  });
  dialog.addEventListener("click", ({ target }) => target.matches("[data-closes]") && dialog.close());
  dialog.addEventListener("close", () => unsaved.has(form()) && form().requestSubmit());
  dialog.addEventListener("htmx:load", () => {
    for (const each of unsaved) if (!each.isConnected) unsaved.delete(each);
    link.classList.toggle("has-note", Boolean(form().elements.text.value));
    if (!form().querySelector("[role=alert]")) return;
    unsaved.add(form());
    if (!dialog.open) dialog.showModal();
  });
}
