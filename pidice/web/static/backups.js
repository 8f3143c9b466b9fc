// The Help page's "Back up" and "Restore", and the list of what earlier restores replaced.

import { Refusal, ask, askSurely, request } from "./ask.js";
import { forgetResults } from "./checks.js";
import { $, attempt, element, fill, memory, report, write } from "./page.js";
import { download, upload } from "./transfer.js";

const ZIP_END = 22; // bytes in the record that ends every backup
const ZIP_END_MARK = "PK\x05\x06";
const [backingUp, restoring] = [$("#backing-up"), $("#restoring")];
const [progress, restored] = [$("progress"), $(".done", restoring)];
let busy = false;
let listed = "";

// Runs one action at a time. If it fails, its "working" message is cleared.
async function work(card, action) {
  if (busy) return;
  busy = true;
  const clearAndRethrow = (error) => {
    write($(".done", card), "");
    throw error;
  };
  await attempt($(".complaints", card), () => action().catch(clearAndRethrow)).finally(() => (busy = false));
}

// The date comes from the phone, since the box has no clock battery.
function today() {
  const now = new Date();
  return new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

async function backUp() {
  const { working, cut, ready } = backingUp.dataset;
  report($(".done", backingUp), working);
  const reply = await request("/help/backup");
  const blob = await reply.blob().catch(() => new Blob());
  if (!(await blob.slice(-ZIP_END).text()).startsWith(ZIP_END_MARK)) throw new Refusal([{ text: cut }], 500);
  const name = `pidice-backup-${today()}.zip`;
  download(blob, name);
  report($(".done", backingUp), fill(ready, { name }));
}

async function restore(file) {
  const begins = await file.slice(0, 2).text().catch(() => ""); // a folder cannot be read
  if (!(await askSurely("/help/offer", { name: file.name, size: file.size, begins }))) return;
  Object.assign(progress, { hidden: false, value: 0 });
  report(restored, restoring.dataset.sending);
  const sending = upload("/help/backup/add", file, (share) => (progress.value = share));
  const name = await sending.finally(() => (progress.hidden = true));
  report(restored, restoring.dataset.checking);
  await showRestored(await ask("/help/restore", { upload: name }).finally(forgetResults));
}

async function undo(set) {
  const answer = await askSurely("/help/undo", { set }).finally(listReplaced);
  if (answer) await showRestored(answer);
}

async function showRestored({ said, language }) {
  forgetResults();
  await listReplaced();
  report(restored, said);
  restored.focus();
  if (language === document.documentElement.lang) return;
  memory.set("restored", said);
  location.reload();
}

async function listReplaced() {
  const { sets } = await ask("/help/replaced");
  if (listed === JSON.stringify(sets)) return; // so that the focus stays where it is
  listed = JSON.stringify(sets);
  const row = ([number, about]) => {
    const button = element("button", {}, fill(restoring.dataset.undo, { number }));
    button.setAttribute("aria-describedby", `set-${number}`);
    button.addEventListener("click", () => work(restoring, () => undo(number)));
    return element("li", {}, element("p", { id: `set-${number}` }, about), element("p", {}, button));
  };
  $("#replaced ul").replaceChildren(...sets.map(row));
  $("#replaced").hidden = !sets.length;
}

$("#backup").addEventListener("click", () => work(backingUp, backUp));
$("#restore").addEventListener("click", () => busy || $("#file").click());
$("#file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) work(restoring, () => restore(file));
});

attempt($(".complaints", restoring), async () => {
  const said = memory.get("restored");
  memory.set("restored", null);
  await (said ? showRestored({ said, language: document.documentElement.lang }) : listReplaced());
});
