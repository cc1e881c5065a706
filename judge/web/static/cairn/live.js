// Keeps the report in #result up to date until its verdict is in.

const RETRY_MS = 2000;
const panel = document.getElementById("result");
const announcer = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
const reconnecting = Object.assign(document.createElement("p"), {
  className: "notice small",
  textContent: "Reconnecting to the site. Your code is safe.",
});
let stream = null;

function follow() {
  const address = panel.querySelector(".report")?.dataset.events;
  // A browser has few connections to one site, so a hidden tab gives its own up.
  const wanted = address && !document.hidden ? new URL(address, location).href : null;
  if (stream?.url === wanted && stream.readyState !== EventSource.CLOSED) return;
  stream?.close();
  stream = wanted && new EventSource(wanted);
  stream?.addEventListener("message", ({ data }) => {
    panel.innerHTML = data;
    htmx.process(panel);
    changed();
  });
  stream?.addEventListener("error", ({ target }) => {
    panel.querySelector(".report").append(reconnecting);
    // It reconnects by itself after a lost connection, but not after an error page.
    if (target.readyState === EventSource.CLOSED) setTimeout(follow, RETRY_MS);
  });
}

function changed() {
  const { verdict, line } = panel.querySelector(".report").dataset;
  announcer.textContent = verdict ? panel.querySelector("[data-summary]").textContent : "";
  document.getElementById(`L${line}`)?.classList.add("blamed");
  panel.dispatchEvent(new CustomEvent("cairn:report", { detail: { verdict, line: Number(line) } }));
  follow();
}

if (panel) {
  panel.after(announcer);
  panel.addEventListener("htmx:afterSwap", ({ target }) => target === panel && changed());
  document.addEventListener("visibilitychange", follow);
  follow();
}
