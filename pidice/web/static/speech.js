// Plays what the box says, and tells the box whether it was heard.
// Without sound it keeps the same pace, so that the captions and the pegs still follow.

import { request } from "./ask.js";
import * as audio from "./audio.js";
import { pause } from "./page.js";
import { tell } from "./tab.js";

const fetchClip = async (clip) =>
  audio.decode(await (await request("/table/clip", { clip })).arrayBuffer());

export class Speaker {
  #speech = new AbortController();
  #effect = new AbortController();
  #effects = new Map();
  #last = null;

  // `reached(speech, index)` is called as each part of a speech begins. `worked()` is called when
  // a sentence's clip has loaded, and `failed(refusal)` when a clip has not.
  constructor({ reached, failed, worked }) {
    Object.assign(this, { reached, failed, worked });
  }

  follow(news) {
    const [last, speech] = [this.#last, news.said.at(-1)];
    this.#last = news;
    if (speech && speech.number !== last?.said.at(-1)?.number) {
      this.#speech.abort();
      this.#speech = new AbortController();
      if (last && news.speaking) this.#say(speech, news, this.#speech.signal);
    } else if (!news.speaking) {
      this.#speech.abort();
    }
    if (last && news.sound.number !== last.sound.number) {
      this.#effect.abort();
      this.#effect = new AbortController();
      if (news.listening && news.sound.name) this.#sound(news, this.#effect.signal);
    }
    if (last?.listening && !news.listening) this.silence();
  }

  silence() {
    this.#speech.abort();
    this.#effect.abort();
  }

  async #sound({ sound, gain }, signal) {
    if (!(await audio.isAllowed())) return;
    try {
      if (!this.#effects.has(sound.name)) this.#effects.set(sound.name, await fetchClip(sound.name));
    } catch {
      return; // the speech that follows will report the failure
    }
    audio.play(this.#effects.get(sound.name), gain, signal, sound.loops);
  }

  async #say(speech, { listening, gain }, signal) {
    const audible = listening && (await audio.isAllowed());
    const answer = (heard) => listening && tell("answer", { speech: speech.number, heard });
    // The box may have forgotten a speech that was cut off, which is no fault of the voice.
    const failed = (refusal) => void (signal.aborted || this.failed(refusal));
    const clipOf = (index) =>
      audible && index < speech.parts.length
        ? fetchClip(`${speech.number}.${index}`).catch(failed)
        : null;
    let heard = true;
    let next = clipOf(0);
    for (const [index, part] of speech.parts.entries()) {
      const clip = await next;
      next = clipOf(index + 1);
      if (signal.aborted) return;
      this.reached(speech, index);
      if (clip) {
        if (part.caption && heard) this.worked();
        await audio.play(clip, gain, signal);
        if (index < speech.parts.length - 1) await pause(part.pause);
      } else {
        if (heard) answer(false);
        heard = false;
        await pause(part.seconds);
      }
    }
    if (heard && !signal.aborted) answer(true);
  }
}
