// The settings form. It sends only what was touched, so changes made elsewhere still stand.

import { ask, askSurely } from "./ask.js";
import * as audio from "./audio.js";
import { $, $$, attempt, memory, onSubmit, report, setValue, valueOf } from "./page.js";

const form = $("#settings");
const seats = $$(".player");
let shown = values(); // as the box last had them
let preview = new AbortController();

if (memory.get("said")) report($("#saved"), memory.get("said"));
memory.set("said", null);

function values() {
  return Object.fromEntries($$("[name]", form).map(({ name }) => [name, valueOf(form.elements[name])]));
}

// A control called "voice.speed" is nested(values()).voice.speed.
function nested(flat) {
  const found = {};
  for (const [name, value] of Object.entries(flat)) {
    const path = name.split(".");
    const key = path.pop();
    path.reduce((table, step) => (table[step] ??= {}), found)[key] = value;
  }
  return found;
}

function changes(now = values()) {
  const touched = Object.entries(now).filter(([name, value]) => value !== shown[name]);
  const { players, seats: count, ...changed } = nested(Object.fromEntries(touched));
  const edit = (seat) => ({ seat: Number(seat), was: nested(shown).players[seat], now: nested(now).players[seat] });
  return {
    ...changed,
    ...(count && { seats: Number(count) }),
    ...(players && { edits: Object.keys(players).map(edit) }),
  };
}

function follow() {
  seats.forEach((seat, n) => (seat.hidden = n >= form.elements.seats.value));
  for (const level of $$("[type=range]")) level.nextElementSibling.textContent = level.value;
  for (const heard of $$(".heard")) heard.textContent = "";
}

form.addEventListener("input", follow);

onSubmit(form, $("#complaints"), async (button) => {
  const sent = values();
  const newGame = button?.id === "save-and-play";
  const answer = await askSurely("/settings/save", { changes: changes(sent), new_game: newGame });
  if (!answer) return;
  // The form catches up with the box, except for what was typed while it was saving.
  const now = values();
  const isListed = [...form.elements.board.options].some(({ value }) => value === answer.form.board);
  shown = answer.form;
  for (const name in now) if (now[name] === sent[name]) setValue(form.elements[name], shown[name]);
  follow();
  report($("#saved"), answer.said);
  if (isListed && shown.language === document.documentElement.lang) return;
  shown = values();
  memory.set("said", answer.said);
  location.reload();
});

seats.forEach((fields, seat) =>
  $(".say", fields).addEventListener("click", () =>
    attempt($(".unheard", fields), async () => {
      audio.wake();
      preview.abort();
      const { signal } = (preview = new AbortController());
      const { language, players, voice } = nested(values());
      const said = await ask("/settings/say", { seat, changes: { language, players: Object.values(players), voice } });
      Object.assign($(".heard", fields), { textContent: said.caption, lang: said.language });
      const bytes = Uint8Array.from(atob(said.wav), (letter) => letter.charCodeAt(0));
      audio.play(await audio.decode(bytes.buffer), said.gain, signal);
    }),
  ),
);

addEventListener("beforeunload", (event) => {
  if (Object.keys(changes()).length) event.preventDefault();
});
