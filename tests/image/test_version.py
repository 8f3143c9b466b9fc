"""The version is written in one place, and shown wherever an owner may be asked for it."""

import json
import tomllib

from click.testing import CliRunner

from pidice import __version__
from pidice.cli import main
from pidice.upkeep.checks.report import report
from tests.support.backups import family, members_of, packed
from tests.support.paths import PROJECT
from tests.web.serving import served


def test_the_package_takes_its_version_from_the_program():
    settings = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    assert "version" not in settings["project"]
    assert (
        f'"{__version__}"' in (PROJECT / settings["tool"]["hatch"]["version"]["path"]).read_text()
    )


def test_the_command_the_help_page_a_backup_and_the_report_show_it(tmp_path, home):
    assert __version__ in CliRunner().invoke(main, ["--version"]).stdout
    with served(home) as box:
        assert f"pidice {__version__}" in box.get("/help").body.decode()
    index = members_of(packed(family(tmp_path / "family")))["pidice-backup.json"]
    assert json.loads(index)["pidice"] == __version__
    assert report([])["version"] == __version__
