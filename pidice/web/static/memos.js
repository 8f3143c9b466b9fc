// Voice memos. The browser decodes one, the box splits it, and the owner hears and mends the pieces.

import { Refusal, askSurely, confirmed } from "./ask.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { $, $$, attempt, complain, element, onFile, onSubmit, pause, report, write } from "./page.js";
import { asBlob, askVoice, fetchWav, hear, stopPlaying, language } from "./recordings.js";
import { upload } from "./transfer.js";

const [memos, dialog, remedies] = [$("#memos"), $("#mending"), $("#remedies")];
const [complaints, done] = [$(".complaints", memos), $(".done", memos)];
const refusal = (text) => new Refusal([{ text }], 400);
let memo = {}; // the name of the memo's upload, and the ids of its lines
let steps = []; // the pieces after the split and after each change, for Undo
let chosen = -1; // the row whose choices are showing

const asked = (more) => ({ ...memo, pieces: steps.at(-1).pieces, ...more });
const buttonOf = (at) => $$("#pieces > li > button")[at];

// Reads the length from the file's header, since decoding an hour of sound would take all of a phone's memory.
function secondsOf(file) {
  const player = element("audio", { preload: "metadata", src: URL.createObjectURL(file) });
  const known = new Promise((resolve) => (player.onloadedmetadata = player.onerror = resolve));
  return Promise.race([known, pause(3)]).then(() => {
    URL.revokeObjectURL(player.src);
    return Number.isFinite(player.duration) ? player.duration : 0;
  });
}

async function samplesOf(file) {
  const { largest, longest, rate, tooLong, notAudio } = memos.dataset;
  if (file.size > largest || (await secondsOf(file)) > longest) throw refusal(tooLong);
  const decoder = new OfflineAudioContext(1, 1, Number(rate));
  const sound = await decoder.decodeAudioData(await file.arrayBuffer()).catch(() => null);
  if (!sound) throw refusal(notAudio);
  if (sound.duration > longest) throw refusal(tooLong);
  const channels = Array.from({ length: sound.numberOfChannels }, (_, n) => sound.getChannelData(n));
  const size = (channel) => channel.reduce((sum, sample) => sum + Math.abs(sample), 0);
  return asBlob([channels.reduce((loudest, channel) => (size(channel) > size(loudest) ? channel : loudest))]);
}

function draw() {
  const { rows, verdict } = steps.at(-1);
  write($("#verdict"), verdict);
  $("#undo").disabled = steps.length < 2;
  $("#pieces").replaceChildren(
    ...rows.map(({ text, note, can_hear }, at) => {
      const look = { type: "button", className: can_hear ? "can-hear" : "" };
      const button = element("button", look, text, " ", element("small", {}, note));
      button.addEventListener("click", () => choose(at));
      return element("li", {}, button);
    }),
  );
  offerRemedies(-1);
}

function offerRemedies(at) {
  const offered = steps.at(-1).rows[(chosen = at)]?.remedies ?? [];
  $$("#pieces > li > button").forEach((button, n) => (button.ariaExpanded = n === at && offered.length > 0));
  for (const button of $$("button", remedies)) button.hidden = !offered.includes(button.value);
  remedies.hidden = !offered.length;
  (buttonOf(at) ?? $("#pieces")).after(remedies);
}

const hearPiece = (at) => hear(() => fetchWav("memo/hear", asked({ at })));

function goToPiece(at, complaints) {
  stopPlaying();
  buttonOf(at).focus();
  if (steps.at(-1).rows[at].can_hear) attempt(complaints, () => hearPiece(at));
}

function choose(at) {
  offerRemedies(at);
  goToPiece(at, $(".complaints", remedies));
}

async function hearAll() {
  offerRemedies(-1);
  for (const [at, row] of steps.at(-1).rows.entries()) {
    if (!row.can_hear) continue;
    const button = buttonOf(at);
    button.classList.add("playing");
    button.scrollIntoView({ block: "nearest" });
    const ended = await hearPiece(at).finally(() => button.classList.remove("playing"));
    if (!ended) return;
  }
}

export function wireMemos({ ticked, saved }) {
  onFile($("#choose-memo"), $("#memo"), complaints, async (file) => {
    const ids = ticked();
    report(done, memos.dataset.working);
    try {
      memo = { ids, upload: await upload("/voice/memo/add", await samplesOf(file)) };
      steps = [await askVoice("memo/split", memo)];
    } finally {
      write(done, "");
    }
    draw();
    dialog.showModal();
  });

  for (const button of $$("button", remedies)) {
    button.addEventListener("click", () =>
      attempt($(".complaints", remedies), async () => {
        const [at, before] = [chosen, steps.at(-1)];
        const mended = await askVoice("memo/mend", asked({ at, how: button.value }));
        if (steps.at(-1) !== before) return; // an earlier press has changed the pieces meanwhile
        steps.push(mended);
        draw();
        // The choices stay closed, or an impatient second tap would apply to the next piece.
        goToPiece(Math.min(at, mended.rows.length - 1), $("#unsaved"));
      }),
    );
  }

  $("#undo").addEventListener("click", () => {
    stopPlaying();
    steps.pop();
    if (steps.length < 2) $("#hear-all").focus();
    draw();
  });
  $("#hear-all").addEventListener("click", () => attempt($("#unsaved"), hearAll));
  $("#cancel").addEventListener("click", () => dialog.close());
  // A page cannot always stop Escape or a phone's Back from closing a dialog, so it is reopened.
  dialog.addEventListener("close", async () => {
    stopPlaying();
    const hasChanges = steps.length > 1;
    if (hasChanges && !(await confirmed(dialog.dataset.discard))) dialog.showModal();
  });
  ignoreDoubleTaps(dialog);

  onSubmit($("form", dialog), $("#unsaved"), async () => {
    const answer = await askSurely("/voice/memo/save", asked({ language }));
    if (!answer) return;
    await saved(answer.is_whole);
    steps = steps.slice(-1); // nothing is left to lose
    dialog.close();
    complain(complaints, answer.refused);
    report(done, answer.said);
  });
}
