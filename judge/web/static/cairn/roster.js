// Shows a roster afresh as soon as a column is changed. Without it, a button does.

const form = document.getElementById("roster");
let latest;

form.addEventListener("change", async ({ target }) => {
  if (!target.matches("select")) return;
  latest?.abort();
  const { signal } = (latest = new AbortController());
  document.getElementById("reading").ariaBusy = "true";
  try {
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form), signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const focused = document.activeElement.id;
    document.getElementById("reading").replaceChildren(...page.getElementById("reading").children);
    document.getElementById("reading").ariaBusy = null;
    document.getElementById(focused)?.focus({ preventScroll: true });
  } catch {
    // The site's own answer says what is wrong, such as a session that has ended.
    if (!signal.aborted) form.requestSubmit(document.getElementById("reread"));
  }
});
