// The page's own words, as the box would write them now.
// Loading the page again would do, but a browser then takes back its leave to play sound.

import { unreachable } from "./ask.js";
import { $, $$ } from "./page.js";

const TEXTS = "title, nav a, dialog button, #closing, [data-words]";
const ATTRIBUTES = ["aria-label", "data-lost"];

// Unlike a script's own parser, this one is allowed by the security policy.
export function freshPage() {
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

export async function reword() {
  const fresh = await freshPage();
  const pairs = (selector) => $$(selector).map((old, n) => [old, $$(selector, fresh)[n]]);
  const copy = (selector, name) =>
    pairs(selector).forEach(([old, now]) => old.setAttribute(name, now.getAttribute(name)));

  for (const [old, now] of pairs(TEXTS)) old.textContent = now.textContent;
  for (const name of ATTRIBUTES) copy(`[${name}]`, name);
  copy("html", "lang");
  copy("#languages button", "aria-pressed");
}
