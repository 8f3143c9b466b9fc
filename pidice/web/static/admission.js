// Sends the box's six-digit code, to be let in. The link in the QR code has the code after its #.

import { ask } from "./ask.js";
import { $, onSubmit } from "./page.js";

const form = $("#admission");

// The box closes its port when the code expires, so the page must learn beforehand when that is.
async function learnExpiry() {
  const expiry = await ask("/admission/expiry").catch(() => null);
  if (expiry) document.body.dataset.closesAt = Date.now() + 1000 * expiry.seconds;
}

onSubmit(form, $("#complaints"), async () => {
  try {
    await ask("/admission/enter", { code: form.elements.code.value });
  } catch (refusal) {
    if (refusal.status) await learnExpiry(); // that may have been the last guess
    throw refusal;
  }
  location.reload();
});

function enterFromLink() {
  if (!location.hash) return;
  form.elements.code.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.requestSubmit();
}

learnExpiry();
setInterval(learnExpiry, 10_000); // the box may be asked for a new code
addEventListener("hashchange", enterFromLink);
enterFromLink();
