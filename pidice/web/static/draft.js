// The board being edited: the file that was opened, the form, and the box's review of the two.

import { ask } from "./ask.js";
import { keep, kept } from "./kept.js";
import { $, $$, backInTouch, dismissAll, setValue, valueOf } from "./page.js";

const controls = $$("[name]", $("#draft"));

export class Draft {
  data = null; // { board, version, text, form }, as the box takes it
  aside = {}; // what is typed but not yet part of the board: `pairs`, and the text dialog's `source`
  #edited = false;
  #history = []; // the text and the form before each edit
  #typingIn = null;
  #stale = false;
  #reviewing = false;
  #turn = Promise.resolve();

  constructor(listeners) {
    this.on = listeners;
    $("#draft").addEventListener("input", ({ target }) => {
      const { name, value } = target;
      if (!name) return;
      // Only a peg beside the board can wait for a roll.
      const follows = name === "start_on" && value !== "0" ? { start: "0" } : {};
      if (name === "start" && value === "1") follows.start_on = "0";
      this.set({ [name]: valueOf(target), ...follows }, target);
    });
    $("#draft").addEventListener("focusout", () => (this.#typingIn = null));
  }

  // Every edit comes through here, so that Undo covers them all. Keystrokes in one `field` are one edit.
  set(values, field = null) {
    if (!this.data) return;
    if (!field || field !== this.#typingIn) this.#remember();
    this.#typingIn = field?.matches("input:not([type=checkbox])") ? field : null;
    Object.assign(this.data.form, values);
    for (const control of controls) {
      if (control.name in values && valueOf(control) !== values[control.name]) setValue(control, values[control.name]);
    }
    this.#changed();
  }

  get jumps() {
    return this.data?.form.jumps ?? {};
  }

  get unsaved() {
    return this.#edited || Object.values(this.aside).some(Boolean);
  }

  // Runs actions in the order in which they were asked for, however slowly the box answers.
  inTurn(action) {
    const done = this.#turn.then(action);
    this.#turn = done.catch(() => {});
    return done;
  }

  restore() {
    const found = kept();
    if (!found) return false;
    this.aside = found.aside;
    this.#edited = found.edited;
    if (found.form) this.#show(found);
    return true;
  }

  // Shows another board, or this one as it has been saved.
  take(opened, edited, { keepHistory = false } = {}) {
    if (!keepHistory) {
      this.#history = [];
      this.on.opened();
    }
    this.#edited = edited;
    this.#show(opened);
    this.#keep();
  }

  // Takes a text that was edited in the dialog. That is one more edit, if it is the same board.
  takeText(opened) {
    const keepHistory = Boolean(this.data) && this.data.board === opened.board;
    if (keepHistory) this.#remember();
    this.take(opened, true, { keepHistory });
  }

  setAside(typed) {
    Object.assign(this.aside, typed);
    this.#keep();
  }

  // Returns whether there was an edit to undo.
  undo() {
    const before = this.#history.pop();
    if (before) this.take({ ...this.data, ...before }, true, { keepHistory: true });
    return Boolean(before);
  }

  #remember() {
    this.#history.push({ text: this.data.text, form: structuredClone(this.data.form) });
  }

  #show({ board, version, text, form }) {
    this.data = { board, version, text, form };
    this.#typingIn = null;
    for (const control of controls) setValue(control, form[control.name]);
    this.on.taken();
    this.#review();
  }

  #changed() {
    this.#edited = true;
    this.#keep();
    dismissAll();
    this.#review();
  }

  #keep() {
    keep(this.unsaved ? { ...this.data, edited: this.#edited, aside: this.aside } : null);
  }

  // Sends one request at a time, always about the newest draft, so that quick edits never queue up.
  async #review() {
    this.#stale = true;
    if (this.#reviewing) return;
    this.#reviewing = true;
    $("#editor").classList.add("reviewing");
    while (this.#stale) {
      this.#stale = false;
      try {
        const review = await ask("/editor/review", this.data);
        this.on.reviewed(review, !this.#stale);
        if (this.#stale || review.faults.length) continue;
        const measures = await ask("/editor/length", this.data);
        if (!this.#stale) this.on.measured(measures);
      } catch (refusal) {
        if (!this.#stale) this.on.failed(refusal);
        if (refusal.status === 0) this.#stale = await backInTouch();
      }
    }
    $("#editor").classList.remove("reviewing");
    this.#reviewing = false;
  }
}
