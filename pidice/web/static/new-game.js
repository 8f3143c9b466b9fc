// The New game dialog and the language buttons, which are quicker than the spoken menu.

import { Refusal, ask, askSurely } from "./ask.js";
import { focusBig } from "./buttons.js";
import { notice } from "./notices.js";
import { $, $$, complain, onSubmit } from "./page.js";
import { fetchTablePage } from "./language.js";

const dialog = $("#chooser");
const form = $("form", dialog);

// The choices are fetched each time, since the menu or another page may have changed them.
async function open() {
  $("#choices").replaceWith($("#choices", await fetchTablePage()));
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

export function wireNewGame(claimSound) {
  $("#new-game").addEventListener("click", async ({ target }) => {
    if (target.ariaBusy) return;
    target.ariaBusy = "true";
    await open().catch(report).finally(() => (target.ariaBusy = null));
  });
  $("#cancel").addEventListener("click", (event) => {
    dialog.close();
    if (event.detail) focusBig(); // only after a click or a tap, not after a key
  });

  onSubmit(form, $(".complaints", form), async () => {
    await claimSound();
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
      await claimSound();
      await ask("/settings/save", { changes: { language: button.value } }).catch(report);
    });
  }
}
