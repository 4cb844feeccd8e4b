// Comforts only: every page reads and submits without this file.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Lists and odds that follow a form's picks. The server redraws the page, and we take its parts.

const redrawing = new WeakMap();

async function redraw(form, values = new FormData(form), keep = document.activeElement) {
  redrawing.get(form)?.abort();
  const request = new AbortController();
  redrawing.set(form, request);
  values.set("do", "update");
  form.ariaBusy = "true";
  try {
    const reply = await fetch(form.getAttribute("action"), { method: "POST", body: values, signal: request.signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const part of all("[data-live]", form)) {
      const fresh = page.getElementById(part.id);
      if (fresh && !part.contains(keep)) replaceContent(part, fresh);
    }
  } catch {
    // Overtaken or offline. Saving still checks everything.
  }
  if (redrawing.get(form) === request) form.ariaBusy = "false";
}

function replaceContent(part, fresh) {
  const focused = part.contains(document.activeElement);
  part.replaceChildren(...fresh.childNodes);
  if (focused) (part.querySelector(":checked:not(option)") ?? part.querySelector("input, select"))?.focus();
}

for (const form of all("form.redraws")) {
  form.addEventListener("change", ({ target }) => {
    if (target.matches("select, [type=radio], [type=checkbox], [type=number]")) redraw(form, undefined, target);
  });
}

// Drafts, kept in this browser until they are sent or their writer signs out.

const DRAFTS = "influence-draft/";
const draftKey = (name) => `${DRAFTS}${document.body.dataset.character}/${name}`;
const typedFields = (form) => all("[name]:not(button, [type=hidden])", form);
const isTick = (field) => field.matches("[type=radio], [type=checkbox]");

function typedValues(form) {
  const filled = typedFields(form).filter((field) => !isTick(field) || field.checked);
  return filled.map((field) => [field.name, field.value]);
}

function fill(form, pairs) {
  for (const field of typedFields(form)) {
    const values = pairs.filter(([name]) => name === field.name).map(([, value]) => value);
    if (isTick(field)) field.checked = values.includes(field.value);
    else if (values.length) field.value = values[0];
  }
}

function restore(form, key) {
  let { stamp, pairs } = JSON.parse(localStorage.getItem(key)) ?? {};
  // If its writer has just pressed another button on the same facts, the change is their own.
  if (pairs && stamp === document.body.dataset.savedStamp) {
    stamp = form.elements.stamp.value;
    localStorage.setItem(key, JSON.stringify({ stamp, pairs }));
  }
  if (!pairs || JSON.stringify(pairs) === JSON.stringify(typedValues(form))) return;
  fill(form, pairs);
  const discard = Object.assign(document.createElement("button"), { type: "button", className: "link" });
  discard.append("Discard it");
  discard.addEventListener("click", () => {
    localStorage.removeItem(key);
    form.reset();
    location.reload();
  });
  const notice = Object.assign(document.createElement("p"), { className: "restored", role: "status" });
  const changed = stamp === form.elements.stamp.value ? "" : " What it was written for has changed since.";
  notice.append(`This is a draft that you had not sent.${changed}`, discard);
  form.elements.stamp.value = stamp; // so that the server, too, says if it has changed
  form.prepend(notice);
  if (form.matches(".redraws")) {
    const hidden = all("[type=hidden]", form).map((field) => [field.name, field.value]);
    redraw(form, new URLSearchParams([...hidden, ...pairs]), null);
  }
}

function keepDrafts() {
  localStorage.removeItem(draftKey(document.body.dataset.savedDraft));
  for (const form of all("form[data-draft]")) {
    const key = draftKey(form.dataset.draft);
    const keep = () => localStorage.setItem(key, JSON.stringify({ stamp: form.elements.stamp.value, pairs: typedValues(form) }));
    if ("sent" in form.dataset) keep();
    else restore(form, key);
    form.addEventListener("input", keep);
  }
  document.querySelector("form.leaving")?.addEventListener("submit", (event) => {
    const unsent = Object.keys(localStorage).filter((key) => key.startsWith(DRAFTS));
    if (unsent.length && !confirm("Signing out erases the drafts that you have not sent. Sign out?")) event.preventDefault();
    else for (const key of unsent) localStorage.removeItem(key);
  });
}

// The keyboard.

function step(by) {
  const links = all(".queue li a");
  const here = links.findIndex((link) => link.ariaCurrent);
  links[here < 0 ? 0 : here + by]?.click();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const chord = event.ctrlKey || event.metaKey;
  if (target.matches("input, select, textarea")) {
    if (key === "Escape") target.blur();
    if (key === "Enter" && chord && target.form) {
      event.preventDefault();
      target.form.querySelector("button:not([type=button])").click();
    }
  } else if (!chord && !event.altKey) {
    const control = all("[data-key]").find((each) => each.dataset.key === key);
    if (control) event.preventDefault();
    if (control?.matches("button")) control.click();
    else if (control) control.focus();
    else if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  }
});

// Small things.

// A preview or a refusal came from a POST. Going back to it should draw the page, not send again.
history.replaceState(null, "", location.href);

// Only one form is sent, and what is chosen in another that keeps no draft would be lost.
const touched = new Set();
document.addEventListener("input", ({ target }) => target.form?.matches("[method=post]:not([data-draft])") && touched.add(target.form));
document.addEventListener("submit", (event) => {
  const other = [...touched].find((form) => form !== event.target && typedFields(form).some(isChanged));
  const button = other?.querySelector("button").textContent;
  if (other && !confirm(`You have not pressed "${button}", so what you chose there will not be sent. Go on without it?`)) event.preventDefault();
});

function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (!field.matches("select")) return field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
}

// The server acts once on a form however often it comes, but a second click can lose the first's cookies.
let sentAt = 0;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (Date.now() - sentAt < 3000) event.preventDefault();
  else sentAt = Date.now();
});
addEventListener("pageshow", () => (sentAt = 0));

for (const button of all("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}

for (const part of all("[data-move]")) {
  const light = (on) => all(`[data-move="${part.dataset.move}"]`).forEach((each) => each.classList.toggle("lit", on));
  for (const name of ["pointerenter", "focusin"]) part.addEventListener(name, () => light(true));
  for (const name of ["pointerleave", "focusout"]) part.addEventListener(name, () => light(false));
}

for (const link of all(".queue li a[aria-current]")) {
  const list = link.closest("ul");
  list.scrollTop = link.offsetTop - (list.clientHeight - link.offsetHeight) / 2;
}
for (const link of all(".rail nav [aria-current]")) {
  const menu = link.closest("nav");
  menu.scrollLeft = link.offsetLeft - (menu.clientWidth - link.offsetWidth) / 2;
  menu.scrollTop = link.offsetTop + 3 * link.offsetHeight - menu.clientHeight;
}

// Last, since a browser may refuse us its storage.
keepDrafts();
