// Marking from the keyboard, choosing a line to comment on, and the bank of comments.

const comment = document.getElementById("comment-form")?.elements;

function chooseLine(number) {
  comment.line.value = number;
  document.querySelector(".line.chosen")?.classList.remove("chosen");
  document.getElementById(`L${number}`)?.classList.add("chosen");
}

document.addEventListener("click", ({ target }) => {
  const line = target.closest(".annotated .line");
  if (!line || !comment || !getSelection().isCollapsed) return;
  chooseLine(line.id.slice(1));
  comment.text.focus({ preventScroll: true });
});

comment?.line.addEventListener("input", () => chooseLine(comment.line.value));

document.getElementById("bank")?.addEventListener("change", ({ target }) => {
  // Arrow keys step through the bank, and each step takes the place of the one before.
  const own = comment.text.value.replace(target.dataset.taken ?? "", "").trim();
  comment.text.value = `${own}\n${target.value}`.trim();
  target.dataset.taken = target.value;
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const field = target.closest("input, textarea, select");
  if (key === "Escape") return field?.blur();
  if (key === "Enter" && (event.ctrlKey || event.metaKey) && field?.form) {
    event.preventDefault();
    return field.form.querySelector("button").click();
  }
  if (field || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("a")) control.click();
  else (control.querySelector("input:not([type=hidden]), textarea, select") ?? control).focus();
});
