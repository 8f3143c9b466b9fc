"""Draws the manual's pictures of printed boards, from the PDFs of `pidice board print`."""

import io
import subprocess
from pathlib import Path

from click.testing import CliRunner
from PIL import Image, ImageOps

from pidice.cli import main

DPI = 90


def printed(scratch, board, *options):
    """The first sheet of a printed board, without its white margins."""
    folder = Path(scratch, board + "".join(options))
    folder.mkdir()
    command = ["board", "print", board, "--language", "en", "--output", str(folder), *options]
    result = CliRunner().invoke(main, command, env={"PIDICE_HOME": str(folder)})
    assert result.exit_code == 0, result.output
    (pdf,) = (path for path in folder.glob("*.pdf") if "rules" not in path.name)
    render = ["pdftoppm", "-r", str(DPI), "-l", "1", pdf]
    sheet = Image.open(io.BytesIO(subprocess.run(render, check=True, capture_output=True).stdout))
    return sheet.crop(ImageOps.invert(sheet).getbbox())


def board_pictures(scratch):
    """Yields each picture's name and the picture."""
    for board in ("goose", "jungle-book", "snakes-and-ladders"):
        yield board, printed(scratch, board).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    tactile = printed(scratch, "snakes-and-ladders", "--tactile")
    yield "tactile", tactile.crop((0, 0, 900, 600)).quantize(16)
