"""The Table page plays the voice aloud, and a screen reader can name all of its controls."""

import io
import wave

import pytest

from pidice.games.shelf import READY, title_of
from pidice.narration.catalogue import LANGUAGES
from tests.support.boards import BUNDLED_IDS, bundled
from tests.support.lines import seat, text
from tests.web.browsing import until

# Notes each clip's length as it ends, and the loudest sample that was on its way to the speaker.
EAVESDROP = """
    window.played = [];
    const { connect } = AudioNode.prototype;
    let source;
    AudioNode.prototype.connect = function (target) {
        if (this instanceof AudioBufferSourceNode) source = this;
        if (target instanceof AudioDestinationNode) {
            const [tap, clip] = [this.context.createScriptProcessor(), source.buffer];
            let peak = 0;
            tap.onaudioprocess = ({ inputBuffer }) =>
                (peak = Math.max(peak, ...inputBuffer.getChannelData(0)));
            connect.call(connect.call(this, tap), target);
            source.addEventListener("ended", () => {
                played.push({ seconds: clip.duration, peak });
                tap.disconnect();
            });
        }
        return connect.call(this, target);
    };
"""
WORDS = "return [document.title, document.documentElement.lang, document.body.dataset.lost, " + (
    "...[...document.querySelectorAll('header, .box, .extras, dialog h2, dialog .row')]"
    ".map(part => part.textContent)]"
)


def is_heard(page, box, caption):
    """Whether a clip as long as the box's own for these words has been played aloud."""
    for speech in box.news()["said"]:
        for index, part in enumerate(speech["parts"]):
            if part.get("caption") == caption:
                clip = box.post("/table/clip", clip=f"{speech['number']}.{index}").body
                with wave.open(io.BytesIO(clip)) as sound:
                    seconds = pytest.approx(sound.getnframes() / sound.getframerate(), abs=0.001)
                played = page.run("return played")
                return any(clip["seconds"] == seconds and clip["peak"] > 0.02 for clip in played)
    return False


def test_the_voice_is_played_and_goes_on_in_a_new_language(page, serve):
    box = serve("players = 1\n[voice]\nspeed = 5", dice=[1], speed=2)
    page.open(box.url).find("#big.lit")
    page.run(EAVESDROP)
    page.tap("#big")
    until(lambda: is_heard(page, box, text("roll.one", name=seat(1), roll=1)))
    page.find("#big.lit")
    page.tap("#languages [value=da]")
    page.see("#captions", seat(1, "da"))
    assert not page.has("#captions [lang=en]")
    first = page.text("#captions span")
    until(lambda: is_heard(page, box, first))
    assert len(box.session.steps) == 1


def test_after_a_change_of_language_the_page_reads_as_if_opened_in_it(page, serve):
    box = serve('board = "jungle-book"')
    page.open(box.url).find("#pegs g")
    box.ask("/settings/save", changes={"language": "da"})
    page.find("#picture[alt=Junglebogen]")
    page.see("#players", seat(2, "da"))
    assert page.has("#languages [value=da][aria-pressed=true]")
    changed = page.run(WORDS), page.controls()
    page.open(box.url).find("#pegs g")
    assert changed == (page.run(WORDS), page.controls())


def test_every_control_has_a_name_in_the_pages_language(page, serve):
    page.open(serve('language = "da"').url).find("#pegs g")
    buttons = ["Tryk", "Gentag", "Menu", "Lyd", "Nærbillede", "Taltastatur", "Nyt spil"]
    assert page.controls() == sorted(
        [
            ("button", name)
            for name in (*buttons, *(text("language.name", code).rstrip(".") for code in LANGUAGES))
        ]
        + [("link", name) for name in ("Spil", "Indstillinger", "Brætter", "Stemme", "Hjælp")]
        + [("log", "Det, boksen siger")]
    )
    page.tap("#new-game")
    page.find("#chooser[open]")
    boards = [bundled(id).name.into("da") for id in BUNDLED_IDS] + ["Mit eget bræt"]
    games = [title_of(game, "da") for game in READY.values()]
    assert page.controls() == sorted(
        [("radio", name) for name in (*boards, *games, *"12345678")]
        + [("button", "Start spillet"), ("button", "Annullér"), ("dialog", "Nyt spil")]
        + [("link", "Navne, brikker og stil findes i indstillingerne")]
    )
    assert page.find("#chooser .shelf").accessible_name == "Spil"
