// The dialog in which a board is edited as text.

import { Refusal, ask, confirmed } from "./ask.js";
import { $, complain, onSubmit } from "./page.js";

const dialog = $("#source");
const field = $("textarea", dialog);

// Returns the function that shows a text, with its faults.
export function wireSource(draft) {
  let origin = {}; // the board that the text belongs to, and the text as it was

  field.addEventListener("input", () => {
    const isChanged = field.value !== origin.text;
    draft.setAside({ source: isChanged && { ...origin, typed: field.value } });
  });
  $("#cancel").addEventListener("click", () => dialog.close());

  // A browser does not always let a page stop Escape, so the question comes afterwards.
  dialog.addEventListener("close", async () => {
    if (draft.aside.source && !(await confirmed(dialog.dataset.discard))) return dialog.showModal();
    draft.setAside({ source: null });
    draft.on.left();
  });

  onSubmit($("form", dialog), $("#source-faults"), async () => {
    const opened = await ask("/editor/open", { text: field.value });
    if (!opened.form) throw new Refusal(opened.faults, 400);
    draft.setAside({ source: null });
    draft.takeText({ ...opened, board: origin.board, version: origin.version });
    dialog.close();
  });

  return ({ board, version, text, typed = text, faults = [] }) => {
    origin = { board, version, text };
    field.value = typed;
    complain($("#source-faults"), faults);
    dialog.showModal();
    field.setSelectionRange(0, 0);
    field.scrollTop = 0;
  };
}
