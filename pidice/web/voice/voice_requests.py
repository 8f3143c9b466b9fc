"""The Voice page's requests for lines, live takes, a trial turn, removals and whole sets."""

from pidice.devices.recordings import transfer
from pidice.devices.recordings.faults import LONGEST_RECORDING, SAMPLE_RATES
from pidice.devices.speech.pcm import WIDTH, to_wav
from pidice.errors import PidiceError
from pidice.narration.catalogue import catalogue
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Data, File, take
from pidice.web.voice.reading import Reading
from pidice.web.voice.trial_turn import trial_turn


class VoiceRequests:
    def __init__(self, box: BoxFiles, reading: Reading) -> None:
        self._box, self._reading = box, reading
        self.takes = box.uploads.of_kind("take", LONGEST_RECORDING * SAMPLE_RATES[-1] * WIDTH)
        self.sets = box.uploads.of_kind("recordings", transfer.LARGEST_SET)

    def lines(self, asked: Data) -> Data:
        return self._reading.reload(asked)

    def keep(self, asked: Data) -> Data:
        """Stores a take from the microphone, which was uploaded as 16-bit mono samples."""
        box, line = self._box, self._reading.line(asked, asked.get("id"))
        path, rate = self.takes.whole(asked), take(asked, "rate", int)
        try:
            if rate not in SAMPLE_RATES or path.stat().st_size > LONGEST_RECORDING * rate * WIDTH:
                raise PidiceError(f"A take is at most {LONGEST_RECORDING} seconds at a usual rate.")
            order = {"file": str(path), "rate": rate, "text": line.text}
            wav = box.board_worker.make("take", box.language, order)
            self._reading.keep(asked, {line.id: wav})
        finally:
            self.takes.drop()
        return self._reading.progress(asked)

    def hear(self, asked: Data) -> File:
        line = self._reading.line(asked, asked.get("id"))
        if not (samples := self._box.recordings.get(self._box.language, line.id)):
            raise self._box.refusal("voice.not_recorded")
        return File(to_wav(samples), "audio/wav")

    def remove(self, asked: Data) -> Data:
        """Removes one line's recording."""
        line = self._reading.line(asked, asked.get("id"))
        self._box.confirm(asked, "sure", "removing.sure_of_one", name=line.text)
        self._reading.remove(asked, {line.id})
        return self._reading.progress(asked)

    def remove_all(self, asked: Data) -> Data:
        """Goes back to the box's own voice, by removing all of this language's recordings."""
        self._reading.check_language(asked)
        self._box.confirm(asked, "sure", "removing.sure_of_all")
        self._reading.remove(asked, self._box.recordings.ids(self._box.language))
        return {"said": self._box.text("removing.all_removed")}

    def bring_back(self, asked: Data) -> Data:
        """Uses again the recordings that were last replaced or removed."""
        self._reading.check_language(asked)
        with self._reading.changing() as recordings:
            count = recordings.bring_back(self._box.language)
        return {"said": self._box.text("removing.brought_back", count=count)}

    def turn(self, asked: Data) -> Data:
        return trial_turn(self._box)

    def export(self, asked: Data) -> File:
        language = self._box.language
        content = transfer.export_set(self._box.recordings, language)
        return File(content, "application/zip", f"pidice-voice-{language}.zip")

    def take_in(self, asked: Data) -> Data:
        """Stores an uploaded set. The upload is kept while the page asks about replacing lines."""
        box, path = self._box, self.sets.whole(asked)
        try:
            language, ids = transfer.check_set(path)
        except transfer.SetError as error:
            self.sets.drop()
            most = transfer.LARGEST_SET // 2**20
            raise box.refusal(f"set.{error.reason}", most=most) from error
        if box.recordings.ids(language).intersection(ids):
            box.confirm(asked, "sure", "set.sure")
        try:
            with self._reading.changing() as recordings:
                transfer.take_in_set(recordings, path)
        finally:
            self.sets.drop()
        said = box.text("set.taken", count=len(ids))
        if language != box.language:
            name = catalogue(language).text("language.name").rstrip(".")
            said += " " + box.text("set.other_language", language=name)
        return {"said": said}
