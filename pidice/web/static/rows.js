// A list of events or of first throws. Whatever a row shows is in the draft at once.

import { $, $$, fill, write } from "./page.js";

const fields = (row) => $$("[data-key]", row);
const read = (row) => Object.fromEntries(fields(row).map(({ dataset, value }) => [dataset.key, value]));

export class Rows {
  constructor(draft, key) {
    const card = $(`#${key}`);
    Object.assign(this, { draft, key, card, list: $("ul", card) });
    const add = $(".add", card);
    add.addEventListener("click", () => {
      const row = this.#append();
      $("details", row).open = true;
      if (key === "first_throws" && draft.data?.form.dice === "2") $("[data-key=second]", row).value = "1";
      $("label [data-key]", row).focus();
      this.#changed();
    });
    this.list.addEventListener("input", ({ target }) => this.#changed(target));
    this.list.addEventListener("click", ({ target }) => {
      if (!target.matches(".remove")) return;
      const row = target.closest("li");
      const what = $("summary", row).textContent;
      (row.nextElementSibling ? $("summary", row.nextElementSibling) : add).focus();
      row.remove();
      this.#changed();
      write($(".done", card), fill($("#hint").dataset.removed, { what }));
    });
  }

  // Existing rows are reused, so that saving does not take the focus away.
  show() {
    const rows = this.draft.data.form[this.key];
    for (const spare of [...this.list.children].slice(rows.length)) spare.remove();
    rows.forEach((values, n) => {
      const row = this.list.children[n] ?? this.#append();
      for (const field of fields(row)) field.value = values[field.dataset.key];
      describe(row);
    });
  }

  #append() {
    return this.list.appendChild($("template", this.card).content.firstElementChild.cloneNode(true));
  }

  #changed(field) {
    const rows = [...this.list.children];
    rows.forEach(describe);
    this.draft.set({ [this.key]: rows.map(read) }, field);
  }
}

function describe(row) {
  const [summary, values] = [$("summary", row), read(row)];
  const effect = $("[data-key=effect]", row)?.selectedOptions[0];
  if (effect) {
    const label = $("[data-key=amount]", row).closest("label");
    label.hidden = !effect.dataset.amount;
    write($("span", label), effect.dataset.amount ?? "");
  }
  const said = fill(summary.dataset.pattern, {
    square: (values.square ?? values.to) || "…",
    effect: effect?.text.replace("…", values.amount || "…"),
    roll: [values.first, values.second].filter(Boolean).join(" + "),
  });
  write(summary, values.name ? `${said} (${values.name})` : said);
}
