// Gives the microphone's unfiltered samples. A browser's filters for calls would swallow the start of a word.

const UNFILTERED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };

export const isOffered = Boolean(navigator.mediaDevices);

// `heard(block)` is called with each new block of samples, until `close()`.
export async function openMicrophone(heard) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: UNFILTERED });
  const context = new AudioContext();
  await context.audioWorklet.addModule("/static/microphone-tap.js");
  const tap = new AudioWorkletNode(context, "tap", { channelCount: 1, channelCountMode: "explicit" });
  tap.port.onmessage = ({ data }) => heard(data);
  context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
  return {
    rate: context.sampleRate,
    close() {
      tap.port.onmessage = null;
      for (const track of stream.getTracks()) track.stop();
      context.close();
    },
  };
}
