// Changes the Table page's texts to the box's current language.
// Reloading the page would be simpler, but the browser would then block its sound until the next press.

import { unreachable } from "./ask.js";
import { $, $$ } from "./page.js";

const TEXTS = "title, nav a, dialog button, #closing, [data-words]";
const ATTRIBUTES = ["aria-label", "data-lost"];

// XMLHttpRequest parses the HTML here, since the security policy forbids DOMParser.
export function fetchTablePage() {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "document" });
  request.open("GET", "/table");
  request.send();
  return new Promise((resolve, reject) =>
    request.addEventListener("loadend", () => {
      if (request.response && $("#big", request.response)) resolve(request.response);
      else reject(unreachable());
    }),
  );
}

export async function updatePageTexts() {
  const fresh = await fetchTablePage();
  const pairs = (selector) => $$(selector).map((old, n) => [old, $$(selector, fresh)[n]]);
  const copy = (selector, name) =>
    pairs(selector).forEach(([old, now]) => old.setAttribute(name, now.getAttribute(name)));

  for (const [old, now] of pairs(TEXTS)) old.textContent = now.textContent;
  for (const name of ATTRIBUTES) copy(`[${name}]`, name);
  copy("html", "lang");
  copy("#languages button", "aria-pressed");
}
