"""The enclosure, through the real OpenSCAD and liblouis."""

import math
import subprocess

import numpy as np
import pytest

from tests.hardware.manual import table
from tests.hardware.model import evaluate, is_blocked, is_manifold, openscad, pieces, render
from tests.hardware.ready_files import read

UNCONTRACTED = {"en": "en-ueb-g1.ctb", "da": "da-dk-g16.ctb", "nb": "no-no-g0.utb"}
BLANK_CELL = 0x2800


def liblouis(words, language):
    command = ["lou_translate", f"unicode.dis,{UNCONTRACTED[language]}"]
    done = subprocess.run(command, input=words, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.rstrip("\n")


def labels(language):
    return [row[f"`{language}`"] for row in table("enclosure.md", "Braille")]


def cell(dots):
    return chr(BLANK_CELL + sum(1 << (dot - 1) for dot in dots))


def feel(centres):
    """Reads dots as a finger would, allowing only the spacings of ADA table 703.3.1."""
    offsets = np.abs(centres - [centres[:, 0].min(), centres[:, 1].max()])
    dot_pitch = offsets[:, 1].max() / 2
    cell_pitch = offsets[offsets[:, 0] > 2 * dot_pitch, 0].min()
    assert 2.3 <= dot_pitch <= 2.5
    assert 6.1 <= cell_pitch <= 7.6
    cells = {}
    for x, y in offsets:
        index, within = divmod(x + 0.1, cell_pitch)
        cells.setdefault(index, []).append(1 + round(y / dot_pitch) + 3 * round(within / dot_pitch))
    return "".join(cell(cells[index]) for index in sorted(cells))


# Rendering is slow, so these two read the ready files, whose seals tie them to today's source.


def test_the_lid_is_one_manifold_piece_with_its_holes_and_readable_braille(tmp_path):
    lid = read("lid-en-60mm.stl").astype(float)
    assert is_manifold(lid)
    assert not is_manifold(lid[1:])
    assert len(pieces(lid)) == 1

    surface, small, screen, jack_x, screws, radii = evaluate(
        tmp_path,
        "[lid_thickness, small_at, screen_at, jack_x, lid_screws, [big_button, small_button] / 2]",
    )
    for at in [(0, 0), small, screen, *screws]:
        assert not is_blocked(lid, (*at, -1), (*at, 9))
    assert is_blocked(lid, (40, 40, -1), (40, 40, 9))

    dots = pieces(lid[lid[:, :, 2].max(axis=1) > surface + 0.01])
    for dot in dots:
        assert 1.5 <= np.ptp(dot[:, 0]) <= 1.6
        assert 0.6 <= np.ptp(dot[:, 2]) <= 0.9
    centres = np.array([dot[dot[:, 2].argmax(), :2] for dot in dots])
    nearest = np.abs(centres[:, :1] - [0, small[0], jack_x]).argmin(axis=1)
    felt = [feel(centres[nearest == label]) for label in range(3)]
    assert felt == [liblouis(word, "en") for word in labels("en")]

    for at, radius in zip([(0, 0), small], radii, strict=True):
        gap = np.linalg.norm(np.vstack(dots)[:, :2] - at, axis=1).min() - radius
        assert 9.5 <= gap <= 12


def test_the_tub_is_one_manifold_piece_that_is_open_for_sound_and_cables(tmp_path):
    tub = read("tub-usb-60mm.stl").astype(float)
    assert is_manifold(tub)
    assert len(pieces(tub)) == 1

    jack_x, jack_z, cable_x, speaker_y = evaluate(tmp_path, "[jack_x, jack_z, cable_x, speaker_y]")
    assert not is_blocked(tub, (jack_x, 0, jack_z - 1), (jack_x, -200, jack_z - 1))
    assert not is_blocked(tub, (cable_x, 0, 9), (cable_x, 200, 9))
    (pad_x,) = evaluate(tmp_path, "[pad_x]")
    for x, z in ((-8, 5.5), (8, 5.5), (-8, 12.5), (8, 12.5)):  # the corners of a USB plug
        assert not is_blocked(tub, (pad_x + x, 0, z), (pad_x + x, 200, z))
    across_speaker = speaker_y + np.linspace(-40, 40, 81)
    open_share = np.mean([not is_blocked(tub, (0, y, 25), (200, y, 25)) for y in across_speaker])
    assert 0.3 < open_share < 0.6


@pytest.mark.parametrize("big_button", [60, 100])
@pytest.mark.parametrize("build", ["usb", "compact"])
def test_every_part_has_room(tmp_path, build, big_button):
    said = openscad(tmp_path / "clashes.stl", part="clashes", build=build, big_button=big_button)
    assert "top level object is empty" in said
    assert "ERROR" not in said
    assert "WARNING" not in said


def test_a_speaker_that_is_too_big_shows_as_a_clash(tmp_path):
    assert len(render(tmp_path, "clashes", usb_speaker=[32, 120, 43])) > 0


@pytest.mark.parametrize("language", UNCONTRACTED)
def test_the_labels_are_those_in_the_manual_and_lie_on_the_lid(tmp_path, language):
    words, widths, small_x, jack_x, lid_width = evaluate(
        tmp_path,
        "[words, [for (w = words) braille_size(w).x], small_at.x, jack_x, top.x]",
        language=language,
    )
    assert words == labels(language)
    for x, width in zip([0, small_x, jack_x], widths, strict=True):
        assert abs(x) + width / 2 < lid_width / 2 - 5


@pytest.mark.parametrize("language", UNCONTRACTED)
def test_every_label_and_letter_matches_liblouis(tmp_path, language):
    alphabet = "abcdefghijklmnopqrstuvwxyz" + ("" if language == "en" else "æøå")
    words = " ".join([*labels(language), alphabet])
    dots = evaluate(tmp_path, f'[for (letter = "{words}") dots_of(letter)]')
    assert "".join(map(cell, dots)) == liblouis(words, language)


@pytest.mark.parametrize("row", table("enclosure.md", "Why it stays put"), ids=["60", "100"])
def test_the_stated_tipping_limits_follow_from_the_model(tmp_path, row):
    button = int(row["Big button, mm"])
    base, height, lid, feet, foot, rise = evaluate(
        tmp_path,
        "[base, height, top, feet, foot_height - foot_recess, big_rise]",
        big_button=button,
    )
    reach = np.abs(feet).min()
    slap = foot + height + rise
    middle = math.degrees(math.atan2(reach, slap))
    rim = math.degrees(math.atan2(reach - button / 2, slap - rise / 2))
    assert list(row.values())[1:] == [
        " × ".join(map(str, [*base, height])),
        f"{reach:.0f}",
        f"{slap:.0f}",
        f"{middle:.0f}°",
        f"{rim:.0f}°",
    ]
    assert middle >= 35
    assert (np.abs(feet) >= np.array(lid) / 2).all()


@pytest.mark.parametrize(
    ("choice", "complaint"),
    [
        ({"part": "top"}, "part must be one of"),
        ({"build": "zero"}, "build must be one of"),
        ({"language": "no"}, "language must be one of"),
        ({"big_button": 30}, "from 60 to 100"),
        ({"words": ["Roll", "a", "b"]}, "No braille for 'R'"),
    ],
)
def test_a_wrong_choice_is_refused_by_name(tmp_path, choice, complaint):
    assert complaint in openscad(tmp_path / "said.echo", **choice)
