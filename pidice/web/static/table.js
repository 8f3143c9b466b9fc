// The Table page. It fetches the box's news, and hands it to the parts that show it.

import { Refusal, ask } from "./ask.js";
import * as audio from "./audio.js";
import { wireButtons } from "./buttons.js";
import { announceCaptions, markCaption, showCaptions } from "./captions.js";
import { wireNewGame } from "./new-game.js";
import { showDice } from "./dice.js";
import { showMat, wireMat } from "./mat.js";
import { notice } from "./notices.js";
import { wireNumberPad } from "./number-pad.js";
import { $, $$, memory, pause } from "./page.js";
import { Pegs } from "./pegs.js";
import { showPlayers } from "./players.js";
import { tab, tell } from "./tab.js";
import { Speaker } from "./speech.js";
import { updatePageTexts } from "./language.js";

let news = null;
let soundOn = memory.get("sound") ?? true;
let voiceBroken = false;

const pegs = new Pegs();
const speaker = new Speaker({
  reached(speech, index) {
    markCaption(speech, index);
    pegs.hear(speech.parts[index].cue);
  },
  failed(refusal) {
    if (!refusal.status) return; // the box has gone, which the loop below reports
    setVoiceBroken(true);
  },
  worked: () => setVoiceBroken(false),
});

function setVoiceBroken(now) {
  voiceBroken = now;
  notice("voice", voiceBroken && soundOn ? $("#no-voice").textContent : "");
  announceCaptions(!news?.listening || voiceBroken);
}

// The tab that was touched last plays the sound.
function claimSound() {
  if (soundOn) audio.wake();
  if (soundOn !== news?.listening) return tell("listen", { listening: soundOn });
}

async function show(next) {
  if (news && next.run !== news.run) return location.reload(); // the box has been restarted
  if (next.language !== (news?.language ?? document.documentElement.lang)) await updatePageTexts();
  if (next.version !== news?.version) notice("refused", "");
  news = next;
  notice("off", news.off);
  notice("lost", "");
  for (const button of $$(".box button, .number-pad button, .extras button")) button.disabled = Boolean(news.off);
  if ($("#screen").src !== news.screen.image) $("#screen").src = news.screen.image;
  $("#screen").alt = news.screen.text;
  $("#big").classList.toggle("lit", news.lit);
  setVoiceBroken(voiceBroken);
  showCaptions(news.said);
  showPlayers(news);
  showDice(news.dice);
  showMat(news.mat);
  pegs.follow(news);
  speaker.follow(news);
}

wireButtons(claimSound, () => news?.menu_hold ?? 0);
wireNumberPad(claimSound);
wireNewGame(claimSound);
wireMat(claimSound);
$("#sound").setAttribute("aria-pressed", soundOn);
$("#sound").addEventListener("click", () => {
  soundOn = !soundOn;
  memory.set("sound", soundOn);
  $("#sound").setAttribute("aria-pressed", soundOn);
  if (!soundOn) speaker.silence();
  claimSound();
});

for (let lost = false; ; ) {
  const seen = lost ? -1 : (news?.version ?? -1);
  try {
    const started = performance.now();
    await show(await ask("/table/news", { tab, seen }));
    lost = false;
    // An immediate reply without news means that too many tabs are waiting, so ask less often.
    if (news.version === seen && performance.now() - started < 500) await pause(0.3);
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    lost = true;
    speaker.silence();
    $("#big").classList.remove("lit");
    notice("lost", refusal.message);
    await pause(1);
  }
}
