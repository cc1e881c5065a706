// The box for one's own input: this tab keeps it, and a failed test can be put into it.

import { inTab } from "./storage.js";

export function setUpOwnInput(form, result) {
  const { own, input } = form.elements;
  if (!own) return;
  const { user, problem } = form.dataset;
  const key = `cairn:input:${user}:${problem}`;
  const back = document.getElementById("input-back");
  const kept = inTab.get(key);
  // What was typed by hand, while a test stands in its place.
  let typed = kept?.typed ?? null;

  function save() {
    back.hidden = typed === null || typed === input.value;
    inTab.set(key, { isOn: own.checked, text: input.value, typed });
  }

  if (kept && !own.checked) [own.checked, input.value] = [kept.isOn, kept.text];
  if (kept) save();
  own.addEventListener("input", save);
  input.addEventListener("input", () => {
    typed = input.value;
    save();
  });
  back.addEventListener("click", () => {
    [own.checked, input.value] = [true, typed];
    save();
    input.focus();
  });

  result.addEventListener("click", (event) => {
    const button = form.elements[event.target.dataset.useInput];
    if (!button) return;
    // Its form would send the code that failed, and the editor may hold a newer one.
    event.preventDefault();
    own.checked = true;
    input.value = event.target.closest("form").elements.input.value;
    save();
    input.focus();
    button.click();
  });
}
