// Warns before the box closes the page, and lets the owner ask for longer.

import { ask } from "./ask.js";
import { $, pause } from "./page.js";

const WARNING = 45; // seconds before the page closes
const POLL = 10; // seconds between asking how much time is left
const dialog = $("#time");
let declined = false;

dialog.addEventListener("close", () => {
  declined = dialog.returnValue !== "more";
  if (!declined) ask("/admission/time", { more: true }).catch(() => {});
});

for (;;) {
  const time = await ask("/admission/time").catch(() => null);
  if (time) document.body.dataset.closesAt = Date.now() + 1000 * time.seconds;
  if (time?.seconds > WARNING) declined = false;
  if (time?.can_extend && time.seconds <= WARNING && !declined && !dialog.open) {
    dialog.returnValue = "";
    dialog.showModal();
  } else if (dialog.open && (!time || time.seconds > WARNING)) {
    dialog.close();
  }
  await pause(Math.min(POLL, time?.seconds ?? POLL) + 0.5);
}
