// Helpers for the Voice page's scripts, to ask about this language's recordings and to play them.

import { ask, request } from "./ask.js";
import * as audio from "./audio.js";

export const language = document.documentElement.lang;
let playing = new AbortController();

export const askVoice = (path, data) => ask(`/voice/${path}`, { language, ...data });

export const fetchWav = async (path, data) => (await request(`/voice/${path}`, { language, ...data })).arrayBuffer();

export function stopPlaying() {
  playing.abort();
  return (playing = new AbortController()).signal;
}

// Stops whatever is playing, and plays the WAV file from `fetched()`. Gives false if it is cut off.
export async function hear(fetched) {
  const signal = stopPlaying();
  audio.wake();
  await audio.play(await audio.decode(await fetched()), 1, signal);
  return !signal.aborted;
}

export const hearLine = ({ id }) => hear(() => fetchWav("hear", { id }));

// Converts blocks of samples between -1 and 1 to the 16-bit samples that the box takes.
export function asBlob(blocks) {
  const whole = (block) => new Int16Array(block.map((sample) => 32767 * Math.max(-1, Math.min(sample, 1))));
  return new Blob(blocks.map(whole));
}
