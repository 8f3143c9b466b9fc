// Keeps unsaved drafts in this browser. Each tab writes only its own, so none can erase another's.

import { memory } from "./page.js";

const OWN = `draft:${Math.random()}`;
let mine = null;
let borrowed = null; // the entry that this page began with, which another tab may still be using

export function keep(draft) {
  if (borrowed && JSON.stringify(memory.get(borrowed.key)) === borrowed.was) memory.set(borrowed.key, null);
  borrowed = null;
  mine = draft && { ...draft, at: Date.now() };
  memory.set(OWN, mine);
  history.replaceState(OWN, "");
}

// Returns the draft that this tab had before it was reloaded, or else the newest one.
export function kept() {
  const entries = memory.keys().filter((key) => key.startsWith("draft:")).map((key) => [key, memory.get(key)]);
  const newestFirst = entries.filter(([, draft]) => draft).sort(([, a], [, b]) => b.at - a.at);
  const [key, draft] = newestFirst.find(([key]) => key === history.state) ?? newestFirst[0] ?? [];
  if (draft) borrowed = { key, was: JSON.stringify(draft) };
  return draft;
}

for (const event of ["storage", "visibilitychange"]) {
  addEventListener(event, () => mine && !memory.get(OWN) && memory.set(OWN, mine));
}
