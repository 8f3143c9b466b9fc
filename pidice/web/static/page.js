// Small helpers for every page. They insert text only as text, never as markup.

import { Refusal } from "./ask.js";

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Setting the same text again would make a screen reader say it again.
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export const fill = (pattern, values) => pattern.replace(/{(\w+)}/g, (_, name) => values[name]);

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// An SVG that is shown as an image cannot run scripts or load anything.
export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);

export const setValue = (control, value) => (control[control.type === "checkbox" ? "checked" : "value"] = value);

export function complain(place, complaints) {
  const items = complaints.map(({ text, detail }) =>
    element("li", {}, text, " ", detail ? element("small", { lang: "en" }, detail) : ""),
  );
  const list = element("ul", {}, ...items);
  if (place.textContent !== list.textContent) place.replaceChildren(items.length ? list : "");
}

// Scrolls a message into view. One in the sticky Save bar is left alone, or the page would jump.
function reveal(place) {
  const { top, bottom } = place.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight || !place.closest(".sheet .saving")) place.scrollIntoView({ block: "nearest" });
}

// Shows the result of an action, and scrolls to it.
export function report(place, text) {
  write(place, text);
  reveal(place);
}

const places = new Set(); // the elements that have shown a refusal
const notes = new Map(); // each control at fault, with the complaint under it

function note(control, complaint, place) {
  dismissNotes((found) => found === notes.get(control));
  const made = element("div", { className: "complaints note", id: `note-${control.name}`, role: "alert" });
  (control.closest(".together") ?? control.closest("label")).after(made);
  complain(made, [complaint]);
  const described = control.getAttribute("aria-describedby") ?? "";
  notes.set(control, { made, described, place, names: [control.name, ...(complaint.depends_on ?? [])] });
  control.setAttribute("aria-describedby", `${made.id} ${described}`);
  control.ariaInvalid = true;
  control.closest("details")?.setAttribute("open", "");
  return control;
}

function dismissNotes(isOver) {
  for (const [control, found] of notes) {
    if (!isOver(found)) continue;
    found.made.remove();
    control.ariaInvalid = null;
    control.setAttribute("aria-describedby", found.described);
    notes.delete(control);
  }
}

// After a change, what was said about the last action may no longer be true.
export function dismissAll(notesToo = false) {
  for (const place of places) complain(place, []);
  for (const done of $$(".done")) write(done, "");
  if (notesToo) dismissNotes(() => true);
}

addEventListener("input", ({ target }) => {
  dismissNotes(({ names }) => names.includes(target.name));
  if (!target.closest("#source")) dismissAll(); // a board's text keeps its faults while it is edited
});

// Resolves when the box answers again.
export async function backInTouch() {
  do await pause(1);
  while (!(await fetch("/static/die.svg").catch(() => null)));
  return true;
}

// Runs an action. If the box refuses, says why under the control at fault, or else in `place`.
export async function attempt(place, action) {
  dismissAll();
  dismissNotes((found) => found.place === place);
  try {
    await action();
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    const controls = $$("[name]:not([type=radio])", place.closest("dialog, main"));
    const [atFault, general] = [[], []];
    for (const complaint of refusal.complaints) {
      const control = controls.find(({ name }) => name === complaint.field);
      if (!control || atFault.includes(control)) general.push(complaint);
      else atFault.push(note(control, complaint, place));
    }
    places.add(place);
    complain(place, general);
    atFault[0]?.focus();
    reveal(notes.get(atFault[0])?.made ?? place);
    const lost = refusal.status === 0 && $("li", place);
    if (lost) backInTouch().then(() => write(lost, $("#back").textContent));
  }
}

export function onSubmit(form, place, action) {
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await attempt(place, () => action(event.submitter)).finally(() => (busy = false));
  });
}

// `button` stands in for the file field, whose own words are in the browser's language.
export function onFile(button, field, place, action) {
  button.addEventListener("click", () => field.click());
  field.addEventListener("change", () => {
    const [file] = field.files;
    field.value = ""; // so that the same file can be chosen again
    if (file) attempt(place, () => action(file));
  });
}

// A browser may refuse to store anything, and the pages work without it.
export const memory = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  },
  keys() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  },
};
