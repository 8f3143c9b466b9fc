// Live recording. The microphone stays on, so one press keeps a line and shows the next.

import { Refusal } from "./ask.js";
import { isOffered, openMicrophone } from "./microphone.js";
import { $, attempt, complain, dismissAll, pause, write } from "./page.js";
import { asBlob, askVoice, hearLine, stopPlaying } from "./recordings.js";
import { upload } from "./transfer.js";

const LAG = 0.12; // seconds for the end of a word to get here from the microphone
const HEAD_START = 20; // blocks (under half a second) kept for the next line, which a reader may begin early
const [studio, button, complaints] = [$("#studio"), $("#record"), $("#studio .complaints")];

export class Studio {
  lines = [];
  #at = 0;
  #microphone = null;
  #blocks = [];
  #isBusy = false;

  // `show(progress)` is called after each take, and `reached(line)` when another line is shown.
  constructor({ show, reached }) {
    Object.assign(this, { show, reached });
    studio.hidden = !isOffered;
    $("#no-microphone").hidden = isOffered;
    const onClick = (id, action) => $(id).addEventListener("click", () => this.lines.length && action());
    onClick("#record", () => this.#press());
    onClick("#listen", () => attempt(complaints, () => hearLine(this.#line)));
    onClick("#previous", () => this.#move(this.lines[this.#at - 1]));
    onClick("#skip", () => this.#move(this.lines[this.#at + 1]));
    onClick("#stop", () => this.stop());
    onClick("#again", () => {
      this.#blocks = [];
      button.focus();
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.stop());
    addEventListener("keydown", (event) => {
      if (event.key !== " " || event.target !== document.body || !this.#microphone) return;
      event.preventDefault();
      button.focus();
      this.#press();
    });
    button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  }

  get #line() {
    return this.lines[this.#at];
  }

  // The line to record next. There is none after a redo, or after the last line of ordinary play.
  get #following() {
    const others = [...this.lines.slice(this.#at + 1), ...this.lines.slice(0, this.#at)];
    return !this.#line.recorded && others.find((line) => !line.recorded && line.play === this.#line.play);
  }

  goTo({ id }) {
    this.#at = this.lines.findIndex((line) => line.id === id);
    this.stop();
  }

  stop() {
    if ($("#while-on").contains(document.activeElement)) button.focus();
    this.#microphone?.close();
    this.#microphone = null;
    if (this.#line) this.#draw();
  }

  #move(line) {
    if (!line) return;
    dismissAll();
    this.#at = this.lines.indexOf(line);
    this.reached(line);
    this.#draw();
  }

  async #press() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    await attempt(complaints, () => (this.#microphone ? this.#keep() : this.#start())).finally(() => {
      this.#isBusy = false;
      this.#draw();
    });
  }

  async #start() {
    stopPlaying();
    this.#microphone = await openMicrophone((block) => this.#heard(block)).catch((error) => {
      throw new Refusal([{ text: studio.dataset.denied, detail: error.message }], 403);
    });
    this.#blocks = [];
    button.focus(); // Safari gives a clicked button no focus
    studio.scrollIntoView({ block: "nearest" });
  }

  async #keep() {
    const [{ id }, { rate }, next, blocks] = [this.#line, this.#microphone, this.#following, this.#blocks];
    await pause(LAG);
    this.#blocks = [];
    const name = await upload("/voice/take/add", asBlob(blocks));
    this.show(await askVoice("keep", { id, rate, upload: name }));
    this.#blocks = this.#blocks.slice(-HEAD_START);
    if (this.#line.id !== id) return; // the reader has gone elsewhere meanwhile
    if (next) return this.#move(this.lines.find((line) => line.id === next.id));
    this.stop();
    attempt(complaints, () => hearLine(this.#line));
  }

  #heard(block) {
    const meter = $("#loudness");
    meter.value = Math.max(0.9 * meter.value, Math.sqrt(Math.max(...block)));
    if ((this.#blocks.length + 1) * block.length <= studio.dataset.longest * this.#microphone?.rate) {
      this.#blocks.push(block);
    } else if (!this.#isBusy) {
      this.stop();
      complain(complaints, [{ text: studio.dataset.idle }]);
    }
  }

  #draw() {
    const [{ text, hint, recorded }, isOn, state] = [this.#line, Boolean(this.#microphone), $("#state")];
    write($("#line"), text);
    write($("#hint"), hint);
    write(state, state.dataset[isOn ? "on" : recorded ? "recorded" : "left"]);
    write(button, button.dataset[isOn ? (this.#following ? "next" : "finish") : recorded ? "redo" : "start"]);
    studio.classList.toggle("on", isOn);
    $("#while-on").hidden = !isOn;
    $("#while-off").hidden = isOn;
    $("#listen").disabled = !recorded;
  }
}
