// The quick way to a new game or another language, for those who would rather look than listen.

import { Refusal, ask, askSurely } from "./ask.js";
import { focusBig } from "./buttons.js";
import { notice } from "./notices.js";
import { $, $$, complain, onSubmit } from "./page.js";
import { freshPage } from "./words.js";

const dialog = $("#chooser");
const form = $("form", dialog);

// The boards and the count are fetched each time: the menu or another page may have changed them.
async function open() {
  $("#choices").replaceWith($("#choices", await freshPage()));
  for (const label of $$(".shelf label", form)) {
    $("img", label).src = `/boards/${encodeURIComponent($("input", label).value)}/picture`;
  }
  complain($(".complaints", form), []);
  dialog.showModal();
  $(".shelf :checked", form)?.focus();
}

function report(refusal) {
  if (!(refusal instanceof Refusal)) throw refusal;
  notice("refused", refusal.message);
}

export function wireChooser(touched) {
  $("#new-game").addEventListener("click", async ({ target }) => {
    if (target.ariaBusy) return;
    target.ariaBusy = "true";
    await open().catch(report).finally(() => (target.ariaBusy = null));
  });
  $("#cancel").addEventListener("click", (event) => {
    dialog.close();
    if (event.detail) focusBig(); // it was no key
  });

  onSubmit(form, $(".complaints", form), async () => {
    await touched();
    const chosen = new FormData(form);
    const changes = { board: chosen.get("board"), seats: Number(chosen.get("seats")) };
    if (!(await askSurely("/settings/save", { changes, new_game: true }))) return;
    dialog.close();
    scrollTo(0, 0);
    focusBig();
  });

  for (const button of $$("#languages button")) {
    button.addEventListener("click", async () => {
      focusBig(); // so that Space rolls next, also when the language was chosen by keyboard
      await touched();
      await ask("/settings/save", { changes: { language: button.value } }).catch(report);
    });
  }
}
