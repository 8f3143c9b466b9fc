"""Checks the sound card and the voices, as far as that can be done without making a sound."""

import contextlib

from pidice.advice.phrase import Phrase
from pidice.devices.sound import cards
from pidice.devices.speech import espeak
from pidice.devices.speech.voices import Voices
from pidice.errors import PidiceError
from pidice.narration.script import Sentence
from pidice.settings import Settings
from pidice.storage.home import Home
from pidice.upkeep.checks.findings import BoxPart, Finding, fault, ok, untested
from pidice.upkeep.words import line

_AMPLIFIER_ADVICE = (
    "Without the card image, an amplifier also needs `sudo systemd/install.sh --amplifier`."
)


def no_sound(found: Phrase, cause: str = "") -> Finding:
    """A fault in the sound, with its cure. `cause` is what the speaker reported, if anything."""
    cure = line("sound.cure")
    technical = f"{cause or found.told('en')} {cure.told('en')} {_AMPLIFIER_ADVICE}"
    return fault(BoxPart.sound, found, cure, line("cure.unplug"), technical=technical)


def listed_card(settings: Settings) -> Finding:
    """Checks that the system lists a sound card that suits the settings, without opening it."""
    wanted = settings.sound.device
    if found := cards.find(wanted):
        return untested(BoxPart.sound, line("sound.prefers", card=found[0].name))
    if wanted and cards.find():
        technical = f'No card is called "{wanted}". Change `device` under [sound].'
        return fault(BoxPart.sound, line("sound.other", card=wanted), technical=technical)
    return no_sound(line("sound.none"))


def voice(settings: Settings) -> Finding:
    sentence = Sentence("1, 2, 3", "1, 2, 3", settings.language or "en")
    engine = espeak.Espeak()  # a cached clip would hide a broken engine
    try:
        with contextlib.closing(engine.worker):
            engine.render(espeak.recipe(sentence, settings.voice.speed))
    except PidiceError as error:
        cause = str(error).replace(" Run `pidice doctor`.", "")
        technical = f"{cause} To mend it: sudo apt install --reinstall espeak-ng-data"
        return fault(BoxPart.voice, line("voice.broken"), line("cure.restart"), technical=technical)
    return ok(BoxPart.voice, line("voice.fine"), technical=f"espeak-ng speaks {sentence.language}.")


def natural_voice(home: Home, settings: Settings) -> Finding:
    language = settings.language or "en"
    found = Voices(home.voices).find(language)
    cure = f"sudo systemd/install.sh --natural {language}"
    if found is None:
        technical = f"There is none for {language}. To add it: {cure}"
        return untested(BoxPart.natural, line("voice.no_natural"), technical=technical)
    if found.has_model and not found.can_render:
        technical = f"{found.info.name} needs Piper, which is missing. Run: {cure}"
        lines = line("voice.no_piper"), line("cure.rewrite")
        return fault(BoxPart.natural, *lines, technical=technical)
    return ok(BoxPart.natural, line("voice.natural"), technical=f"{found.info.name} is installed.")
