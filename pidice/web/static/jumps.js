// Adding and removing snakes and ladders. The page only collects pairs; the box reads and names them.

import { ask, confirmed } from "./ask.js";
import { $, $$, attempt, complain, element, fill, write } from "./page.js";
import { Squares } from "./squares.js";

const [hint, list, typed, leftOut] = [$("#hint"), $("#jumps"), $("#typed"), $("#left-out")];
const field = typed.elements.pairs;
const say = (key, values) => write(hint, fill(hint.dataset[key], values));

export class Jumps {
  #added = { starts: [] }; // to be announced once the box has named them
  #removed = []; // they keep their places in the list, or a double tap would hit the next one
  #sent = []; // text that has left the field and is not yet on the board

  constructor(draft) {
    this.draft = draft;
    this.squares = new Squares({
      begun: (square) => say(square ? "end" : "start", { square }),
      joined: (start, end) => draft.inTurn(() => this.#add({ [start]: Number(end) })),
    });
    field.addEventListener("input", () => this.#keepTyped());
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      typed.requestSubmit();
    });
    typed.addEventListener("submit", (event) => {
      event.preventDefault();
      field.focus();
      attempt($(".complaints", typed), () => this.#addTyped());
    });
    for (const button of $$(".undo")) button.addEventListener("click", () => this.#undo(button));
    $("#clear").addEventListener("click", () =>
      draft.inTurn(() => {
        this.reset();
        if (Object.keys(draft.jumps).length) draft.set({ jumps: {} });
      }),
    );
  }

  reset(hintKey = "start") {
    this.#removed = [];
    this.squares.forget();
    say(hintKey);
  }

  setTyped(text) {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Adds any pairs that are still in the field, and returns whether they were all accepted.
  async settle() {
    await this.draft.inTurn(() => {});
    return !field.value.trim() || this.#addTyped();
  }

  show(jumps) {
    const focused = $$("button", list).indexOf(document.activeElement);
    const gone = this.#removed.filter(({ start }) => !(start in this.draft.jumps));
    const buttons = [...jumps, ...gone].sort((a, b) => a.start - b.start).map((jump) => this.#entry(jump));
    list.replaceChildren(...buttons.map((button) => element("li", {}, button)));
    if (focused >= 0) (buttons[focused] ?? $("#undo")).focus();

    // For several at once, the new counts say enough.
    const added = jumps.filter(({ start }) => this.#added.starts.includes(`${start}`));
    if (added.length === 1) {
      const entry = buttons.find(({ value }) => value === `${added[0].start}`);
      list.scrollTop = entry.parentElement.offsetTop - list.clientHeight / 2;
      if (!this.squares.isMidway) say(this.#added.replaces ? "replaced" : "added", { what: added[0].text });
    }
    this.#added = { starts: [] };
  }

  showLeftOut(notes) {
    complain(leftOut, notes.map((text) => ({ text })));
  }

  // A square that was tapped by mistake is taken back before any edit is.
  #undo(button) {
    if (this.squares.isMidway) return this.reset();
    this.draft.inTurn(() => {
      if (!this.draft.undo()) return;
      say("undone");
      const done = $(".done", button.closest(".card"));
      if (done) write(done, hint.dataset.undone);
    });
  }

  #entry(jump) {
    const button = element("button", { className: jump.kind, value: jump.start }, jump.text);
    button.ariaLabel = jump.remove;
    button.ariaDisabled = this.#removed.includes(jump);
    button.addEventListener("click", () => {
      const { [jump.start]: end, ...others } = this.draft.jumps;
      if (end === undefined) return;
      this.#removed.push(jump);
      button.ariaDisabled = true;
      this.squares.forget();
      say("removed", { what: jump.text });
      this.draft.set({ jumps: others });
    });
    return button;
  }

  async #add(jumps, size = {}) {
    const [starts, known] = [Object.keys(jumps), this.draft.jumps];
    const clashes = starts.filter((start) => start in known && known[start] !== jumps[start]);
    const questions = clashes.map((square) => fill(hint.dataset.clash, { square, a: known[square], b: jumps[square] }));
    if (!this.squares.isMidway) say("start");
    if (!this.draft.data || (clashes.length && !(await confirmed(questions.join(" "))))) return false;
    this.#added = { starts, replaces: clashes.length > 0 };
    this.#removed = [];
    this.draft.set({ ...size, jumps: { ...known, ...jumps } });
    return true;
  }

  // Empties the field at once, for the next pair. Text that is refused is put back in it.
  #addTyped() {
    const text = field.value;
    this.#sent.push(text);
    field.value = "";
    this.squares.forget();
    return this.draft.inTurn(async () => {
      let taken = false;
      try {
        this.showLeftOut([]);
        const read = await ask("/editor/pairs", { text });
        taken = await this.#add(read.jumps, read.size);
        if (taken) this.showLeftOut(read.left_out);
        return taken;
      } finally {
        this.#sent.shift();
        if (!taken) field.value = [text, field.value].filter(Boolean).join("\n");
        this.#keepTyped();
      }
    });
  }

  #keepTyped() {
    this.draft.setAside({ pairs: [...this.#sent, field.value].join("\n").trim() });
  }
}
