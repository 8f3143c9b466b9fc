// The box's boards: opening one, deleting it and getting it back.

import { ask, askSurely, confirmed } from "./ask.js";
import { $, attempt, element, fill, write } from "./page.js";

const [select, bin] = [$("#opener select"), $("#bin")];

export class Shelf {
  #boards = [];
  #opening = 0;

  constructor(draft, jumps, showText) {
    Object.assign(this, { draft, jumps, showText });
    const chosen = async () => {
      if (select.value) await this.open({ board: select.value }).finally(() => this.mark());
    };
    select.addEventListener("change", () => attempt($("#opener .complaints"), chosen));
    $("#start-over").addEventListener("click", () => attempt($("#opener .complaints"), chosen));
    $("#delete").addEventListener("click", () => attempt($(".complaints", bin), () => this.#delete()));
  }

  // Fills the list, and returns the id of the board to begin with.
  async load(inPlay = false) {
    const { boards, deleted, chosen, playing } = await ask("/editor/boards");
    this.#boards = boards;
    select.replaceChildren(select.firstElementChild, ...boards.map(({ id, name }) => new Option(name, id)));
    $("#deleted").replaceChildren(...deleted.map((each) => element("li", {}, this.#restorer(each))));
    this.mark();
    return (inPlay && this.#find(playing)?.id) || (this.#find(chosen)?.id ?? boards[0].id);
  }

  // The list always shows the board that Save would write to.
  mark() {
    if (this.#opening) return;
    const board = this.#find(this.draft.data?.board);
    if (!board && this.#boards.length && this.draft.data) delete this.draft.data.board;
    select.value = board?.id ?? "";
    $("#start-over").disabled = !board;
    $("#delete").disabled = !board?.own;
  }

  // Returns false if the owner keeps her unsaved changes. A file with faults opens as text, to be fixed there.
  async open(what) {
    if (this.draft.unsaved && !(await confirmed(select.dataset.discard))) return false;
    const typed = this.draft.aside.pairs;
    $("#draft").inert = true;
    this.#opening++;
    await this.draft
      .inTurn(async () => {
        const opened = await ask("/editor/open", what);
        if (!opened.form) return this.showText(opened);
        if (typed) this.jumps.setTyped("");
        this.draft.take(opened, !opened.board);
        this.jumps.showLeftOut(opened.left_out ?? []);
      })
      .finally(() => ($("#draft").inert = --this.#opening > 0));
    this.mark();
    return true;
  }

  #find(id) {
    return this.#boards.find((board) => board.id === id);
  }

  async #delete() {
    const board = select.value;
    const answer = await askSurely("/editor/delete", { board });
    if (!answer) return;
    const next = await this.load();
    await this.open({ board: this.#find(board)?.id ?? next });
    write($(".done", bin), answer.said);
    $("#deleted button").focus();
  }

  #restorer({ number, name }) {
    const button = element("button", {}, fill(bin.dataset.restore, { name }));
    button.addEventListener("click", () =>
      attempt($(".complaints", bin), async () => {
        const { board, said } = await ask("/editor/restore", { number });
        await this.load();
        await this.open({ board });
        write($(".done", bin), said);
        $("h2", bin).focus();
      }),
    );
    return button;
  }
}
