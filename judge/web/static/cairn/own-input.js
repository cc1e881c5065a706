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

  const offer = () => result.querySelectorAll("[data-use-input]").forEach((button) => (button.hidden = false));
  offer();
  result.addEventListener("cairn:report", offer);
  result.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-use-input]")) return;
    own.checked = true;
    input.value = target.closest(".text").querySelector("pre")?.textContent ?? "";
    save();
    input.focus();
    run.click();
  });
}
