// The box for one's own input: this tab keeps it, and a failed test can be put into it.

import { attempt } from "./drafts.js";

export function setUpOwnInput(form, result) {
  const { own, input, run } = form.elements;
  if (!own) return;
  const key = `cairn:input:${form.dataset.problem}`;
  const save = () => attempt(() => sessionStorage.setItem(key, JSON.stringify([own.checked, input.value])));
  const kept = attempt(() => JSON.parse(sessionStorage.getItem(key)));
  if (kept && !own.checked) [own.checked, input.value] = kept;
  for (const field of [own, input]) field.addEventListener("input", save);

  result.addEventListener("click", (event) => {
    if (!event.target.matches("[data-use-input]")) return;
    // Its form would run the code that failed, and the editor may hold a newer one.
    event.preventDefault();
    own.checked = true;
    input.value = event.target.form.elements.input.value;
    save();
    input.focus();
    run.click();
  });
}
