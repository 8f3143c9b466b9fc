"""Usage: spoken_check.py FOLDER LANGUAGE...

Runs inside the image, with the installed pidice on the PATH. For each language it writes a game and
the numbers 1 to 100 to FOLDER, as WAV files with their text. It fails unless the natural voice says
every word.
"""

import json
import subprocess
import sys
from pathlib import Path

from pidice.devices.speech.pcm import silence, to_wav
from pidice.devices.speech.voices import USUAL_SPEED, Voices
from pidice.narration.catalogue import catalogue
from pidice.storage.home import Home

# A short game with a roll-off, ladders, a snake, sixes and a win.
GAME = ["snakes-and-ladders", "--players", "2", "--rolls", "5 3 3 6 2 2 5 3 6 1 4 6 6 1"]
BETWEEN_NUMBERS = 0.4  # seconds


def write_game(language: str, audio: Path) -> list[str]:
    """Has the `pidice` command play the game into the file `audio`, and returns the captions."""
    command = ["pidice", "replay", *GAME, "--language", language, "--json", "--audio", str(audio)]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    natural, total = result["voices"]["natural"], sum(result["voices"].values())
    if natural != total:
        sys.exit(f"Error: In {language}, the natural voice said {natural} of {total} sentences.")
    if not result["winner"]:
        sys.exit(f"Error: The game in {language} did not reach its end.")
    return list(result["said"])


def write_numbers(language: str, audio: Path) -> None:
    voice = Voices(Home.find().voices).find(language)
    clips = []
    for number in range(1, 101):
        (sentence,) = catalogue(language).say("ask.number", square=number)
        if not (voice and (samples := voice.say(sentence, USUAL_SPEED))):
            sys.exit(f"Error: In {language}, the natural voice cannot say {number}.")
        clips.append(samples)
    audio.write_bytes(to_wav(silence(BETWEEN_NUMBERS).join(clips)))


def main(folder: Path, languages: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for language in languages:
        captions = write_game(language, folder / f"{language}-game.wav")
        (folder / f"{language}-game.txt").write_text("\n".join(captions) + "\n", "utf-8")
        write_numbers(language, folder / f"{language}-numbers.wav")
        print(f"In {language}, the natural voice said a whole game and the numbers 1 to 100.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
