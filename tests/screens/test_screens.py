from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw, ImageOps

from pidice.engine.screens import (
    ChoiceScreen,
    DarkScreen,
    Event,
    HoldScreen,
    Icon,
    MoveScreen,
    PegsScreen,
    PhoneScreen,
    Spot,
    Stone,
    Stop,
    TextScreen,
    WifiScreen,
)
from pidice.screens import draw, sprites
from pidice.screens.faces import FACES, TINY
from pidice.screens.pictures import dice, large_icon, small_icon
from pidice.screens.text import fitted, one_line
from tests.support.camera import scan

NAME = "Åse-Marie Bjørnstjerne Kjærgaard Østerby"
QUESTION = (
    "Hvis en slange eller en stige begynder på dette felt, så hold knappen nede, "
    "indtil menuen åbner. Vil du ændre brættet for altid nu?"
)
ANSWER = "Ja, en slange eller stige begynder her, og jeg vil rette den"
PLAIN = MoveScreen("Anna", (5,), "11", (Stop("16"),), footer="Next: Ben")
LEGS = (Stop("100"), Stop("98", Icon.BOUNCE), Stop("78", Icon.SNAKE))
CROWDED = MoveScreen(NAME, (3, 4), "93", LEGS, "6 The dhak tree: back 2", footer=f"Next: {NAME}")


def pixels(screen):
    return draw(screen).tobytes()


def all_differ(screens):
    drawn = [pixels(screen) for screen in screens]
    return len(set(drawn)) == len(drawn)


def patches(image, level):
    """The box of each joined patch of this level."""
    image = image.convert("L")
    while (index := image.tobytes().find(level)) >= 0:
        before = image.copy()
        ImageDraw.floodfill(image, (index % image.width, index // image.width), 128)
        yield ImageChops.difference(before, image).getbbox()


def pips(die):
    """Dark patches that do not touch the edge."""
    return len(list(patches(ImageOps.expand(die, 1), 0))) - 1


def dice_on(image, count):
    """The leftmost tall, square patches of light."""
    boxes = sorted(b for b in patches(image, 255) if b[2] - b[0] == b[3] - b[1] >= 12)
    return [image.crop(box) for box in boxes[:count]]


def holds(image, sprite):
    """Whether the sprite is somewhere in the image, whole and with nothing drawn over it."""
    wanted = sprite.tobytes()
    return any(
        image.crop((x, y, x + sprite.width, y + sprite.height)).tobytes() == wanted
        for y in range(image.height - sprite.height + 1)
        for x in range(image.width - sprite.width + 1)
    )


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_of_any_size_has_as_many_separate_pips_as_its_value(value):
    assert {pips(dice((value,), side, side)) for side in range(13, 65)} == {value}


@pytest.mark.parametrize("move", [PLAIN, CROWDED, MoveScreen("Anna", ())])
@pytest.mark.parametrize("values", [(1,), (6,), (2, 5), (4, 3)])
def test_the_pips_on_the_screen_count_the_roll(move, values):
    image = draw(replace(move, dice=values))
    assert tuple(pips(die) for die in dice_on(image, len(values))) == values


def test_with_no_move_the_die_takes_all_the_height_above_the_footer():
    (die,) = dice_on(draw(MoveScreen("Anna", (4,), footer="Next: Ben")), 1)
    assert die.height >= 48


@pytest.mark.parametrize(("square", "least"), [("7", 34), ("84", 34), ("100", 28), ("1000", 20)])
def test_the_destination_is_tall(square, least):
    right_of_die = draw(replace(PLAIN, stops=(Stop(square),))).crop((40, 0, 128, 64))
    assert max(bottom - top for _, top, _, bottom in patches(right_of_die, 255)) >= least


def test_every_destination_looks_different_in_the_large_digits_alone():
    moves = (replace(PLAIN, stops=(Stop(str(square)),)) for square in range(1, 1001))
    assert len({draw(move).crop((40, 12, 128, 50)).tobytes() for move in moves}) == 1000


@pytest.mark.parametrize("move", [replace(PLAIN, stops=LEGS), CROWDED])
def test_each_leg_shows_its_icon(move):
    image = draw(move)
    assert all(holds(image, small_icon(stop.icon)) for stop in LEGS)


@pytest.mark.parametrize("length", [2, 3, 6, 12])
def test_every_square_of_a_long_chain_shows(length):
    chain = [Stop(str(20 + index), Icon.LADDER) for index in range(length)]
    changed = [[*chain[:at], Stop("77", Icon.LADDER), *chain[at + 1 :]] for at in range(length)]
    assert all_differ(replace(PLAIN, stops=tuple(stops)) for stops in [chain, *changed])


def test_every_icon_has_its_own_drawing_in_both_sizes():
    drawings = [size(icon).tobytes() for icon in Icon for size in (small_icon, large_icon)]
    assert len(set(drawings)) == 2 * len(Icon)


@pytest.mark.parametrize("move", [PLAIN, CROWDED, MoveScreen("Anna", (4,), note="Bees")])
def test_an_icon_that_no_stop_shows_is_drawn_too(move):
    assert all_differ(replace(move, icon=icon) for icon in Icon)


FIELDS = [
    (PLAIN, "name", NAME),
    (PLAIN, "name", "W" * 40),
    (PLAIN, "footer", f"{NAME}'s turn. You need exactly 3."),
    (PLAIN, "note", "14 The treasure chamber in the Cold Lairs: miss a throw"),
    (CROWDED, "name", NAME),
    (CROWDED, "note", CROWDED.note),
    (CROWDED, "footer", CROWDED.footer),
    (MoveScreen("", (6, 6), footer="Next: Ben"), "name", NAME),
    (TextScreen("", CROWDED.footer), "text", QUESTION),
    (ChoiceScreen("", ANSWER, 1, 2), "question", QUESTION),
    (ChoiceScreen(QUESTION, "", 1, 2), "answer", ANSWER),
    (HoldScreen("", 0.5), "text", QUESTION),
    (PhoneScreen("", "123456", "http://pi/"), "address", "192.168.100.123:8080"),
]


@pytest.mark.parametrize(("screen", "field", "text"), FIELDS)
def test_long_text_is_fitted_from_its_first_letter_to_its_last(screen, field, text, monkeypatch):
    monkeypatch.setattr(Image.Image, "point", lambda *_: pytest.fail("squeezed, so hard to read"))
    places = [0, len(text) // 3, len(text) // 2, len(text) - 1]
    variants = [text, *(f"{text[:at]}7{text[at + 1 :]}" for at in places)]
    assert all_differ(replace(screen, **{field: variant}) for variant in variants)


@pytest.mark.parametrize("count", range(1, 9))
@pytest.mark.parametrize("name", ["Anna", "Den runde brik", NAME])
def test_every_pegs_name_and_square_show(count, name):
    pegs = [(name, "100")] * count
    others = [(f"{name[:-1]}7", "100"), (name, "107")]
    changed = [[*pegs[:at], other, *pegs[at + 1 :]] for at in range(count) for other in others]
    assert all_differ(PegsScreen(tuple(table), "Next: Ben") for table in [pegs, *changed])


@pytest.mark.parametrize("screen", [replace(CROWDED, note=QUESTION), TextScreen(QUESTION * 3)])
def test_the_footer_is_untouched_however_crowded_the_rest(screen):
    def footer(screen):
        return draw(replace(screen, footer="Next: Ben")).crop((0, 49, 128, 64))

    assert footer(screen).tobytes() == footer(TextScreen("")).tobytes()
    assert holds(footer(screen), fitted("Next: Ben", 128, 11, largest=11))


ANY_TEXT = st.text(st.characters(), max_size=20)
TEXT = ANY_TEXT | st.text("WiÅgæ <%{}[\n-", max_size=140) | st.just("W" * 40)
SQUARE = st.sampled_from(["", "1", "1000", "W" * 30])
ICON = st.none() | st.sampled_from(Icon)
NUMBER = st.sampled_from(["", "6", "16", "1000"])
SPOT = st.builds(
    Spot, TEXT, st.sampled_from(Stone), NUMBER, st.integers(-9, 9), TEXT, TEXT, st.booleans()
)
SCREENS = st.one_of(
    st.builds(
        MoveScreen,
        TEXT,
        st.lists(st.integers(1, 6), max_size=2).map(tuple),
        note=TEXT,
        icon=ICON,
        footer=TEXT,
        spot=SPOT,
        events=st.lists(st.builds(Event, TEXT, ICON, NUMBER), max_size=9).map(tuple),
    ),
    st.builds(PegsScreen, st.lists(st.tuples(TEXT, SPOT), max_size=8).map(tuple), TEXT),
    st.builds(
        MoveScreen,
        TEXT,
        st.lists(st.integers(1, 6), max_size=2).map(tuple),
        SQUARE,
        st.lists(st.builds(Stop, SQUARE, ICON), max_size=30).map(tuple),
        TEXT,
        ICON,
        TEXT,
    ),
    st.builds(PegsScreen, st.lists(st.tuples(TEXT, SQUARE), max_size=8).map(tuple), TEXT),
    st.builds(TextScreen, TEXT, TEXT),
    st.builds(ChoiceScreen, TEXT, TEXT, st.integers(0, 30), st.integers(0, 1000)),
    st.builds(HoldScreen, TEXT, st.floats(-1, 2)),
    st.builds(PhoneScreen, TEXT, TEXT, TEXT),
    st.builds(WifiScreen, TEXT, st.tuples(TEXT, TEXT, TEXT)),
)


@settings(max_examples=100)
@given(SCREENS)
def test_whatever_the_text_nothing_is_drawn_off_the_edge_or_over_anything_else(screen):
    real_paste = Image.Image.paste

    def careful_paste(image, part, at=None, mask=None):
        if isinstance(part, Image.Image) and part.width and part.height:
            x, y = at
            assert 0 <= x <= image.width - part.width
            assert 0 <= y <= image.height - part.height
            assert not image.crop((x, y, x + part.width, y + part.height)).getbbox()
        real_paste(image, part, at, mask)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Image.Image, "paste", careful_paste)
        image = draw(screen)
    assert (image.mode, image.size) == ("1", (128, 64))


@pytest.mark.parametrize("size", [(1, 1), (1, 40), (2, 2), (128, 1)])
def test_the_thinnest_dots_and_rules_are_wholly_lit(size):
    assert sprites.solid(*size).getextrema() == (255, 255)


def test_a_sprite_too_big_for_its_box_is_refused_rather_than_cut():
    with pytest.raises(ValueError, match="does not fit"):
        sprites.placed(sprites.solid(10, 10), 10, 9)


@pytest.mark.parametrize("face", FACES, ids=str)
def test_digits_nordic_letters_and_signs_differ_in_every_face(face):
    letters = "0123456789ÆØÅAO<%{}[+»\N{CJK UNIFIED IDEOGRAPH-4E00}"  # the last shows as ?
    drawn = {(s.size, s.tobytes()) for s in (one_line(letter, face) for letter in letters)}
    assert len(drawn) == len(letters)


@pytest.mark.parametrize("face", [face for face in FACES if TINY.size < face.size <= 24], ids=str)
def test_flat_footed_characters_share_a_baseline(face):
    assert {face.extent(letter)[1] for letter in "1247AHxz"} == {0}


def test_a_ring_typed_apart_from_its_letter_joins_it():
    assert pixels(TextScreen("A\N{COMBINING RING ABOVE}se")) == pixels(TextScreen("Åse"))


def test_a_menu_shows_which_answer_this_is():
    for count in (2, 20, 40):
        assert all_differ(ChoiceScreen("Which?", "This", n, count) for n in range(1, count + 1))


def test_the_bar_fills_as_the_button_is_held():
    lit = [draw(HoldScreen("Hold", tenth / 10)).histogram()[255] for tenth in range(11)]
    assert lit == sorted(set(lit))


def test_the_dark_screen_lights_nothing():
    assert draw(DarkScreen()).getbbox() is None


def linking_to(address):
    link = f"http://{address}/#012345"
    return PhoneScreen(address, "012345", link), link


@pytest.mark.parametrize(
    ("screen", "text"),
    [
        *map(linking_to, ["10.0.0.2:80", "192.168.100.123:8080", "255.255.255.255:65535"]),
        (
            WifiScreen("PIDICE-07", ("0012", "3456", "7890")),
            "WIFI:S:PIDICE-07;T:WPA;P:001234567890;;",
        ),
    ],
)
def test_a_decoder_reads_the_qr_code_off_the_dark_glass(screen, text, tmp_path):
    image = draw(screen)
    assert scan(image, tmp_path) == text
    # Dark on light, with four modules of quiet at the sides and all there is above and below.
    assert ImageOps.invert(image.crop((0, 0, 66, 64))).getbbox() == (8, 7, 58, 57)
