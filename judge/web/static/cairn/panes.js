// The tabs beside the editor: each has its address, and none shows what is no longer so.

const pane = () => document.getElementById("pane");
const isShown = (path) => new URL(pane().dataset.address, location).pathname === path;
// It fails when another request takes its place, or the site is out of reach. The pane then stays.
const load = (address) => htmx.ajax("GET", address, { source: pane(), target: pane(), select: "#pane", swap: "outerHTML show:none" }).catch(() => {});

// Reads it again, if it is one of those named.
export async function refreshPane(...names) {
  const { dataset, scrollTop } = pane();
  if (!names.includes(dataset.name) || !isShown(location.pathname)) return;
  await load(location.href);
  if (pane().dataset.name === dataset.name) pane().scrollTop = scrollTop;
}

// Not by htmx's own history, which would store the page, and replace the editor on Back.
document.addEventListener("htmx:afterSwap", ({ target, detail: { requestConfig } }) => {
  if (target.id !== "pane") return;
  if (!isShown(location.pathname)) history.pushState(null, "", pane().dataset.address);
  if (requestConfig.verb === "post") htmx.trigger(document.body, "cairn:sharing-in-pane");
});
// The error's own page says what is wrong.
document.addEventListener("htmx:responseError", ({ target }) => target.matches("#pane a") && location.assign(target.href));
addEventListener("popstate", () => {
  htmx.trigger(pane().parentElement, "htmx:abort");
  if (!isShown(location.pathname)) load(location.href);
});

document.addEventListener("cairn:sharing", () => refreshPane("solutions"));
document.addEventListener("visibilitychange", () => {
  const isOwners = !document.body.matches(".owner-away");
  if (!document.hidden && isOwners) refreshPane("solutions", "submissions");
});

document.getElementById("result").addEventListener("click", (event) => {
  const tab = document.getElementById(event.target.closest("a[data-pane]")?.dataset.pane);
  if (!tab) return;
  event.preventDefault();
  tab.focus();
  tab.click();
});
