// Shows the most serious of the Table page's current problems.

import { $, complain } from "./page.js";

const place = $("#complaints");
const texts = { off: "", lost: "", refused: "", voice: "" }; // the most serious first
let shown = "";

// An empty `text` means that this kind of problem is over.
export function notice(kind, text) {
  texts[kind] = text;
  const worst = Object.values(texts).find(Boolean) ?? "";
  if (worst === shown) return;
  shown = worst;
  place.classList.toggle("calm", Boolean(texts.off));
  for (const each of [place, $("#chooser .complaints")]) complain(each, shown ? [{ text: shown }] : []);
  if (shown) place.scrollIntoView({ block: "nearest" });
}
