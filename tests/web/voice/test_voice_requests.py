"""The Voice page's requests, over real HTTP."""

import base64
import re
import shutil
from contextlib import closing

import pytest

from pidice.devices.recordings import transfer
from pidice.devices.recordings.store import Recordings
from pidice.devices.speech.pcm import RATE, WAV_HEADER, duration
from pidice.storage.home import Home
from pidice.web.server.phone_access import PhonePage
from pidice.web.words import words
from tests.support.boards import bundled
from tests.support.microphone import as_samples, at_rate, in_a_room, pause, said
from tests.support.paths import SAMPLES
from tests.support.waiting import until
from tests.web.serving import Client, served

text = words("en").text


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("voice") / "home")
    with served(home, 'language = "en"\nplayers = ["Anna", "Ben"]') as box:
        yield box


@pytest.fixture
def box(running):
    running.recordings = Recordings(running.home.recordings)
    shutil.rmtree(running.home.recordings, ignore_errors=True)
    running.lines = [line for page in ask(running, "lines")["pages"] for line in page["lines"]]
    return running


def ask(box, path, **data):
    return box.ask(f"/voice/{path}", language="en", **data)


def post(box, path, **data):
    return box.post(f"/voice/{path}", **{"language": "en"} | data)


def upload(box, kind, content, piece=500_000):
    for at in range(0, len(content) or 1, piece):
        encoded = base64.b64encode(content[at : at + piece]).decode()
        ask(box, f"{kind}/add", upload="u", size=len(content), at=at, piece=encoded)
    return "u"


def keep(box, sound, id="6", rate=RATE, **more):
    return post(
        box, "keep", id=id, rate=rate, upload=upload(box, "take", as_samples(sound)), **more
    )


def memo(box, ids, *sounds):
    sounds = [said(each) if isinstance(each, str) else each for each in sounds]
    samples = as_samples(
        in_a_room(*(x for sound in sounds for x in (pause(1.3), sound, pause(0.2))))
    )
    return {"ids": ids, "upload": upload(box, "memo", samples)}


def lasts_as(box, id, spoken):
    seconds = duration(box.recordings.get("en", id))
    return seconds == pytest.approx(len(said(spoken)) / RATE + 0.05, abs=0.08)


def test_numbers_come_first_then_the_phrases_then_the_names(box):
    titles = [page["title"] for page in ask(box, "lines")["pages"]]
    groups = [title.split(" ", 1)[1].partition(":")[0] for title in titles]
    order = [text(f"group.{group}") for group in ("numbers", "play", "names")]
    assert list(dict.fromkeys(groups))[:3] == order
    assert {"Anna", "Ben"} <= {line["text"] for line in box.lines if line["play"]}


def test_the_lines_follow_the_settings_and_not_an_older_game(serve):
    box = serve('language = "en"\nboard = "snakes-and-ladders"\nplayers = ["Anna", "Ben"]')
    box.roll()
    ask(box, "lines")  # the box remembers these lines, and must not give them again
    box.home.settings.write_text('language = "en"\nboard = "jungle-book"\nplayers = ["Ida", "Bo"]')
    pages = ask(box, "lines")["pages"]
    play = {line["text"] for page in pages for line in page["lines"] if line["play"]}
    assert play & {"Anna", "Ben", "Ida", "Bo"} == {"Ida", "Bo"}
    place = bundled("jungle-book").places[1].name.into("en")
    assert any(place.lower() in line.lower() for line in play)


def test_the_lines_are_those_of_a_board_that_the_settings_name_by_its_path(serve):
    box = serve('language = "en"\nboard = "pig"')
    box.roll()
    box.home.settings.write_text(f'language = "en"\nboard = "{SAMPLES / "island.toml"}"')
    pages = ask(box, "lines")["pages"]
    assert any("the parrot" in line["text"] for page in pages for line in page["lines"])


def test_a_take_is_kept_at_the_boxs_rate_and_counted(box):
    progress = keep(box, at_rate(in_a_room(pause(1), said("6"), pause(1)), 48000), rate=48000).json
    assert lasts_as(box, "6", "6")
    left = sum(line["play"] for line in box.lines) - 1
    assert progress["summary"] == text("voice.left", count=left)
    assert post(box, "hear", id="6").body[WAV_HEADER:] == box.recordings.get("en", "6")
    assert not list(box.home.folder.glob(".upload*"))


@pytest.mark.parametrize(
    ("sound", "more", "key"),
    [
        (lambda: pause(1), {}, "take.silent"),
        (lambda: pause(0), {}, "take.silent"),
        (lambda: 12 * said("16"), {}, "take.clipped"),
        (lambda: said("6 " * 40), {}, "take.too_long"),
        (lambda: pause(31), {}, "problem.failed"),
        (lambda: said("6"), {"rate": 0}, "problem.failed"),
        (lambda: said("6"), {"id": "../../settings"}, "voice.changed"),
        (lambda: said("6"), {"language": "da"}, "voice.changed"),
    ],
)
def test_a_refused_take_leaves_the_old_one(box, sound, more, key):
    box.recordings.put("en", "6", b"\1\2")
    assert keep(box, sound(), **more).complaint["text"] == text(key, line="6", most=8)
    assert box.recordings.get("en", "6") == b"\1\2"
    assert [path.name for path in box.home.recordings.rglob("*.wav")] == ["6.wav"]


def test_what_a_take_or_a_memo_replaces_can_be_brought_back(box):
    old = {"6": b"\1\1", "77": b"\2\2"}
    box.recordings.put_all("en", old.items())
    assert keep(box, said("6")).json["bring_back"] == text("removing.bring_back", count=1)
    ask(box, "bring_back")
    sent = memo(box, list(old), *old)
    ask(box, "memo/save", **sent, pieces=ask(box, "memo/split", **sent)["pieces"])
    assert all(lasts_as(box, id, id) for id in old)
    assert ask(box, "bring_back")["said"] == text("removing.brought_back", count=2)
    assert {id: box.recordings.get("en", id) for id in old} == old


def test_removing_asks_first_and_touches_only_the_language_of_the_page(box):
    for language in ("en", "da"):
        box.recordings.put_all(language, [(id, b"\1\1") for id in ("6", "7", "guest")])
    for path in ("remove", "remove_all"):
        assert post(box, path, id="6").status == 428
    for path in ("remove", "remove_all", "bring_back"):
        stale = post(box, path, id="6", sure=True, language="da")
        assert stale.complaint["text"] == text("voice.changed")
    ask(box, "remove", id="6", sure=True)
    assert box.recordings.ids("en") == {"7", "guest"}
    ask(box, "remove_all", sure=True)
    assert (box.recordings.ids("en"), len(box.recordings.ids("da"))) == (set(), 3)


def test_a_damaged_or_reworded_line_is_listed_again(box):
    phrase = next(line["id"] for line in box.lines if not line["id"][0].isdigit())
    for id in ("1", "2", f"{phrase}-as-it-was"):
        box.recordings.put("en", id, b"\1\2")
    (damaged := box.home.recordings / "en" / "2.wav").write_bytes(b"RIFF")
    lines = [line for page in ask(box, "lines")["pages"] for line in page["lines"]]
    damaged.unlink()
    assert [line["id"] for line in lines if line["recorded"]] == ["1"]


def test_a_turn_is_in_the_new_voice_and_names_what_it_lacks(box):
    mark = b"\x10\x27" * 4000
    for line in box.lines:
        if line["play"] and line["id"] not in ("anna", "ben"):
            box.recordings.put("en", line["id"], mark)
    assert re.fullmatch(text("voice.lacks", lines=r"(\W*(Anna|Ben)\W*)+"), ask(box, "turn")["note"])
    for id in ("anna", "ben"):
        box.recordings.put("en", id, mark)
    turn = ask(box, "turn")
    assert turn["note"] == ""
    assert base64.b64decode(turn["wav"]).count(mark[:3000]) >= 4


@pytest.mark.parametrize(
    ("read", "mends", "kept"),
    [
        (["6", "6", "77", "100"], [(0, "drop")], {"6": "6", "77": "77", "100": "100"}),
        (["6", "100"], [(1, "skip")], {"6": "6", "100": "100"}),
        (["6", "77", "100"], [(0, "join"), (0, "halve")], {"6": "6", "77": "77", "100": "100"}),
    ],
)
def test_a_memo_is_mended(box, read, mends, kept):
    sent = memo(box, ["6", "77", "100"], *read)
    shown = ask(box, "memo/split", **sent)
    assert len(shown["pieces"]) == len(read)
    for at, how in mends:
        shown = ask(box, "memo/mend", **sent, pieces=shown["pieces"], at=at, how=how)
    assert shown["verdict"] == text("memo.even")
    ask(box, "memo/save", **sent, pieces=shown["pieces"])
    assert box.recordings.ids("en") == set(kept)
    assert all(lasts_as(box, id, spoken) for id, spoken in kept.items())


def test_a_memo_that_does_not_add_up_is_asked_about_and_a_bad_piece_is_named(box):
    sent = memo(box, ["6", "16", "100"], "6", 8 * said("16"))
    shown = ask(box, "memo/split", **sent)
    clipped = text("take.clipped", line="16")
    assert [row["note"] for row in shown["rows"]] == ["", clipped, text("memo.missing")]
    assert post(box, "memo/save", **sent, pieces=shown["pieces"]).status == 428
    assert box.recordings.ids("en") == set()
    saved = ask(box, "memo/save", **sent, pieces=shown["pieces"], sure=True)
    assert (saved["refused"], box.recordings.ids("en")) == ([{"text": clipped}], {"6"})


@pytest.mark.parametrize("pieces", [[[5, 1]], [[0, 10**12]], [[0]], ["ab"], [None] * 101, None])
def test_pieces_that_no_memo_has_are_refused(box, pieces):
    sent = memo(box, ["6"], "6")
    for path in ("hear", "save", "mend"):
        assert post(box, f"memo/{path}", **sent, pieces=pieces, at=0, how="drop").status == 400


def test_a_set_replaces_lines_only_after_a_question(box):
    box.recordings.put("en", "1", b"\1\1")
    exported = post(box, "export").body
    for id in "12":
        box.recordings.put("en", id, b"\2\2")
    name = upload(box, "set", exported, piece=100)
    assert post(box, "take_in", upload=name).status == 428
    assert box.recordings.get("en", "1") == b"\2\2"
    assert ask(box, "take_in", upload=name, sure=True)["said"] == text("set.taken", count=1)
    assert [box.recordings.get("en", id) for id in "12"] == [b"\1\1", b"\2\2"]
    ask(box, "bring_back")
    assert box.recordings.get("en", "1") == b"\2\2"
    cut_short = post(box, "take_in", upload=upload(box, "set", exported[:-9]))
    assert cut_short.complaint["text"] == text("set.damaged")


def test_the_phone_page_takes_a_set_in_but_only_with_the_code(box):
    box.recordings.put("en", "1", b"\1\1")
    exported = post(box, "export").body
    box.recordings.delete_for_good("en")
    with closing(PhonePage(box.home, box.inbox.post)) as page:
        page.open(600)
        offer = until(lambda: box.app.state.phone)
        phone = Client(offer.link)
        assert {post(phone, path).status for path in ("export", "set/add", "hear")} == {401}
        phone.ask("/admission/enter", code=offer.code)
        ask(phone, "take_in", upload=upload(phone, "set", exported))
    assert box.recordings.get("en", "1") == b"\1\1"


def test_an_upload_must_be_whole_in_order_and_within_its_limit(box):
    def add(upload, size, at):
        return post(box, "set/add", upload=upload, size=size, at=at, piece="AAAA")

    stale = text("problem.stale_upload")
    assert add("a", transfer.LARGEST_SET + 1, 0).status == add("a", 2, 0).status == 400
    assert add("a", 9, 0).status == 200
    assert add("a", 9, 6).complaint["text"] == add("b", 9, 3).complaint["text"] == stale
    assert post(box, "take_in", upload="a").complaint["text"] == stale
