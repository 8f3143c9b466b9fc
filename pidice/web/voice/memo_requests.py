"""The requests that split, play, mend and save a voice memo of several lines.

The page holds the list of pieces, and sends it with each request. The first piece goes with the
first line, and so on. None stands for a line that was not read.
"""

from pidice.devices.recordings.faults import LONGEST_MEMO
from pidice.devices.speech.pcm import RATE, WIDTH
from pidice.dialogue.speech.recording_script import ScriptLine
from pidice.errors import PidiceError
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Data, File, RefusedError, take
from pidice.web.voice.reading import Reading

MOST_PIECES = 100
_LAST_FRAME = 101 * LONGEST_MEMO

Piece = list[int] | None  # its first frame, and the one after its last


class MemoRequests:
    def __init__(self, box: BoxFiles, reading: Reading) -> None:
        self._box, self._reading = box, reading
        self.upload = box.uploads.of_kind("memo", LONGEST_MEMO * RATE * WIDTH)

    def split(self, asked: Data) -> Data:
        texts = [line.text for line in self._lines(asked)]
        pieces = self._ask("split_memo", asked, texts=texts)["pieces"]
        if not 0 < len(pieces) <= MOST_PIECES // 2:
            raise self._box.refusal("memo.crowded" if pieces else "memo.silent")
        return self._shown(asked, pieces)

    def mend(self, asked: Data) -> Data:
        """Drops, joins, halves or moves down the piece at `at`, as `how` says."""
        pieces, at, how = _pieces(asked), take(asked, "at", int), take(asked, "how", str)
        if how not in _remedies(pieces, at):
            raise PidiceError("That cannot be done to this piece.")
        piece = pieces[at]
        if how == "drop":
            del pieces[at]
        elif how == "skip":
            pieces.insert(at, None)
        elif how == "join" and piece and (following := pieces.pop(at + 1)):
            pieces[at] = [piece[0], following[1]]
        elif len(both := self._ask("halve", asked, piece=piece)["pieces"]) == 2:
            pieces[at : at + 1] = both
        else:
            raise self._box.refusal("memo.no_pause")
        return self._shown(asked, pieces)

    def hear(self, asked: Data) -> File:
        lines, pieces, at = self._lines(asked), _pieces(asked), take(asked, "at", int)
        if at not in range(len(pieces)) or not pieces[at]:
            raise PidiceError("There is no such piece.")
        return File(self._wav(asked, pieces[at], lines[min(at, len(lines) - 1)]), "audio/wav")

    def save(self, asked: Data) -> Data:
        """Stores each usable piece as its line's recording, and names the others."""
        box, lines, pieces = self._box, self._lines(asked), _pieces(asked)
        if len(pieces) != len(lines):
            box.confirm(asked, "sure", "memo.sure")
        wavs, refused = {}, []
        for line, piece in zip(lines, pieces, strict=False):
            self.upload.whole(asked)  # raises if the upload is gone, and ends the whole save
            try:
                if piece:
                    wavs[line.id] = self._wav(asked, piece, line)
            except RefusedError as error:
                refused += [{"text": complaint.text} for complaint in error.complaints]
        self._reading.keep(asked, wavs)
        self.upload.drop()
        said = box.text("memo.saved", count=len(wavs))
        return {"said": said, "refused": refused, "is_whole": len(wavs) == len(lines)}

    def _shown(self, asked: Data, pieces: list[Piece]) -> Data:
        """What the page shows: a row for each piece or line, and whether the counts match."""
        text, texts = self._box.text, [line.text for line in self._lines(asked)]
        faults = self._ask("check", asked, pieces=pieces, texts=texts)["faults"]
        rows = []
        for at in range(max(len(pieces), len(texts))):
            is_heard = at < len(pieces) and bool(pieces[at])
            fault = faults[at] if at < len(faults) else ""
            rows.append(
                {
                    "text": texts[at] if at < len(texts) else text("memo.extra"),
                    "note": fault if is_heard else text("memo.missing"),
                    "can_hear": is_heard and not fault,
                    "remedies": _remedies(pieces, at),
                }
            )
        over = len(pieces) - len(texts)
        key = "memo.too_many" if over > 0 else "memo.too_few" if over else "memo.even"
        return {"pieces": pieces, "rows": rows, "verdict": text(key, count=abs(over))}

    def _lines(self, asked: Data) -> list[ScriptLine]:
        if not 0 < len(ids := take(asked, "ids", list)) <= MOST_PIECES:
            raise self._box.refusal("memo.no_lines")
        return [self._reading.line(asked, id) for id in ids]

    def _ask(self, job: str, asked: Data, **order: object) -> Data:
        order["file"] = str(self.upload.whole(asked))
        return self._box.board_worker.ask(job, self._box.language, order)

    def _wav(self, asked: Data, piece: Piece, line: ScriptLine) -> bytes:
        order = {"file": str(self.upload.whole(asked)), "piece": piece, "text": line.text}
        return self._box.board_worker.make("piece", self._box.language, order)


def _remedies(pieces: list[Piece], at: int) -> list[str]:
    """The ways in which the piece at `at` can be mended."""
    if at not in range(len(pieces)):
        return []
    can_grow = bool(pieces[at]) and len(pieces) < MOST_PIECES
    can_join = bool(pieces[at]) and any(pieces[at + 1 : at + 2])
    return ["drop", *["join"] * can_join, *["halve", "skip"] * can_grow]


def _pieces(asked: Data) -> list[Piece]:
    pieces = take(asked, "pieces", list)
    if len(pieces) > MOST_PIECES or not all(map(_is_piece, pieces)):
        raise PidiceError("The request's pieces are not pieces of a memo.")
    return pieces


def _is_piece(piece: object) -> bool:
    match piece:
        case [int(start), int(end)]:
            return 0 <= start < end <= _LAST_FRAME
    return piece is None
