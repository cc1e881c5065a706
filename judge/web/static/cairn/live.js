// Keeps the report in #result up to date until its verdict is in, and then its explanations.

const RETRY_MS = 2000;
const panel = document.getElementById("result");
const announcer = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
const reconnecting = Object.assign(document.createElement("p"), {
  className: "notice small",
  textContent: "Reconnecting to the site. Your code is safe. If you are signed out, sign in in another tab.",
});
let stream = null;

const unfinished = () => panel.querySelector("[data-events]");

function follow() {
  const address = unfinished()?.dataset.events;
  // A browser has few connections to one site, so a hidden tab gives its own up.
  const wanted = address && !document.hidden ? new URL(address, location).href : null;
  if (stream?.url === wanted && stream.readyState !== EventSource.CLOSED) return;
  stream?.close();
  stream = wanted && new EventSource(wanted);
  stream?.addEventListener("message", ({ data }) => {
    const isReport = unfinished().matches(".report");
    unfinished().outerHTML = data;
    htmx.process(panel);
    (isReport ? changed : explained)();
  });
  stream?.addEventListener("open", () => reconnecting.remove());
  stream?.addEventListener("progress", ({ data }) => advance(JSON.parse(data)));
  stream?.addEventListener("note", ({ data }) => panel.querySelector("[data-note]")?.replaceChildren(data));
  stream?.addEventListener("error", ({ target }) => {
    unfinished()?.append(reconnecting);
    // It reconnects by itself after a lost connection, but not after an error page.
    if (target.readyState === EventSource.CLOSED) setTimeout(follow, RETRY_MS);
  });
}

function advance({ summary, tests }) {
  panel.querySelector("[data-summary]").innerHTML = summary;
  const boxes = new Map([...panel.querySelectorAll(".strip li")].map((box) => [Number(box.textContent), box]));
  for (const [number, verdict, words] of tests) {
    Object.assign(boxes.get(number), { className: verdict, title: `Test ${number}: ${words}` });
  }
}

function changed() {
  const { verdict, line } = panel.querySelector(".report").dataset;
  if (verdict && "reloads" in panel.dataset) {
    // This page lives on until the new one arrives, and its stream would connect again.
    stream?.close();
    return location.reload();
  }
  announcer.textContent = verdict ? panel.querySelector("[data-summary]").textContent : "";
  document.getElementById(`L${line}`)?.classList.add("blamed");
  panel.dispatchEvent(new CustomEvent("cairn:report", { detail: { verdict, line: Number(line) } }));
  follow();
}

function explained() {
  const why = panel.querySelector(".explanations");
  const percents = JSON.parse(why?.dataset.percents ?? "{}");
  const heading = why?.querySelector("h2");
  if (heading && !unfinished()) announcer.textContent = `${heading.textContent}: ready.`;
  for (const [line, percent] of Object.entries(percents)) {
    const shown = document.getElementById(`L${line}`);
    shown?.style.setProperty("--share", `${percent}%`);
    shown?.setAttribute("data-share", `${percent}%`);
  }
  panel.dispatchEvent(new CustomEvent("cairn:explained", { detail: { percents } }));
  follow();
}

if (panel) {
  panel.after(announcer);
  panel.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target === panel) changed();
    else if (target.matches(".explanations")) explained();
  });
  document.addEventListener("visibilitychange", follow);
  follow();
}
