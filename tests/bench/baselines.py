"""The two peers that the box is compared with.

Each reads one turn's sentences from a line of JSON, presses a mock button, and prints the seconds
until it has audio to play.
"""

import json
import os
import queue
import sys
import time


def plain():
    """Uses gpiozero and pyttsx3 as their manuals do, and is timed until it would start aplay."""
    import pyttsx3

    handed = queue.SimpleQueue()
    os.system = lambda command: handed.put(time.monotonic())
    engine = pyttsx3.init()

    def speak(sentences):
        engine.say(" ".join(sentences))
        engine.runAndWait()

    serve(speak, handed)


def load_piper(*files):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice

    return PiperVoice.load(*files)


def live_piper():
    """Piper at its quickest: the model is already loaded, and only the first sentence is timed."""
    handed = queue.SimpleQueue()
    voice = load_piper(sys.argv[2])

    def speak(sentences):
        next(iter(voice.synthesize(sentences[0])))
        handed.put(time.monotonic())

    serve(speak, handed)


def serve(speak, handed):
    from gpiozero import Button

    button, sentences = Button(17), []
    button.when_pressed = lambda: speak(sentences)
    for line in sys.stdin:
        sentences[:] = json.loads(line)
        while not handed.empty():
            handed.get()
        pressed = time.monotonic()
        button.pin.drive_low()
        try:
            seconds = handed.get(timeout=2) - pressed
        except queue.Empty:
            seconds = None  # pyttsx3 drops a sentence now and then
        button.pin.drive_high()
        print(json.dumps(seconds), flush=True)


if __name__ == "__main__":
    {"plain": plain, "piper": live_piper}[sys.argv[1]]()
