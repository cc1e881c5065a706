// Guards what is typed into a form against what the site never sees: a double click, leaving the
// page, and a request that does not arrive.

const DOUBLE_CLICK_MS = 1500;
const SENT = "cairn:sent";
const TYPED = "textarea:not([hidden]), [name$=opened_as], input[type=text]";
const sentAt = new WeakMap();
const { user, posted } = document.body.dataset;
// A form that came back with an error or a question holds text that is stored nowhere.
export const unsaved = new Set(document.querySelectorAll("form:has([name$=opened_as]):has([role=alert])"));

export const csrfToken = () => document.cookie.match(/(?:^|; )cairn_csrf=(\w+)/)?.[1] ?? "";
const paragraph = (className, textContent) => Object.assign(document.createElement("p"), { className, textContent, role: "alert" });
const fieldsOf = (form) => [...form.querySelectorAll("input[name], select[name], textarea[name]")].filter(({ type, name }) => type !== "file" && name !== "csrfmiddlewaretoken");
const nameOf = (form) => [location.pathname, user, ...fieldsOf(form).map(({ name }) => name)].join(" ");

// Storage may be full or turned off. The site's own answer still keeps the text.
function remember(sent) {
  try {
    sessionStorage.setItem(SENT, JSON.stringify(sent));
  } catch {}
}

function remembered() {
  try {
    return JSON.parse(sessionStorage.getItem(SENT));
  } catch {
    return null;
  }
}

function restore() {
  const sent = remembered();
  if (!sent) return;
  const isAnswer = posted !== undefined || performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  if (sent.isAwaited && isAnswer && !document.querySelector("[data-rescued]")) return remember(null);
  const form = [...document.forms].find((each) => nameOf(each) === sent.form);
  remember(form ? null : { ...sent, isAwaited: false });
  if (!form) return;
  fieldsOf(form).forEach((field, at) => ([field.value, field.checked] = sent.values[at]));
  form.prepend(paragraph("warning", "This is what you typed last time. It may not have been saved."));
  form.closest("details")?.setAttribute("open", "");
  unsaved.add(form);
}

// Signing in in another tab has replaced the token that this page came with.
function renewToken(form) {
  const token = csrfToken();
  const field = form.elements.csrfmiddlewaretoken;
  if (token && field) field.value = token;
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.querySelector("[name$=opened_as]")) unsaved.add(target.form);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  if (event.defaultPrevented || (submitter?.formMethod || form.getAttribute("method")) !== "post") return;
  if (timeStamp - (sentAt.get(form) ?? -Infinity) < DOUBLE_CLICK_MS) return event.preventDefault();
  sentAt.set(form, timeStamp);
  unsaved.delete(form);
  if (submitter?.dataset.busy) submitter.textContent = submitter.dataset.busy;
  if ("rescued" in form.dataset) {
    renewToken(form);
    remember(remembered() && { ...remembered(), isAwaited: true });
  } else if (!user) {
    // A password cannot be rescued, and no account's page is being sent under another's name.
    renewToken(form);
  } else if (form.querySelector(TYPED) && !form.querySelector("[type=password]")) {
    const values = fieldsOf(form).map(({ value, checked }) => [value, checked]);
    remember({ form: nameOf(form), values, isAwaited: true });
  }
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

// The editor has words of its own for these.
const trouble = paragraph("error trouble", "");
document.addEventListener("htmx:afterRequest", ({ target, detail: { successful, xhr, requestConfig } }) => {
  if (successful) return trouble.remove();
  const wasAborted = xhr.status === 0 && navigator.onLine;
  if (wasAborted || requestConfig?.verb !== "post" || target.id === "solution") return;
  const hasReason = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  trouble.textContent = hasReason ? xhr.responseText : "That did not work. What you typed is still here.";
  document.body.append(trouble);
  const form = target.closest("form");
  if (xhr.status === 403 && form) renewToken(form);
});

restore();
