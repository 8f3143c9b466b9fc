import re
import subprocess
import tomllib

import pytest

from pidice.narration.catalogue import LANGUAGES
from pidice.upkeep.self_check import BlinkCode
from tests.support.paths import PROJECT


def test_the_manual_explains_every_fault_that_the_box_can_tell_of():
    catalogue = tomllib.loads((PROJECT / "pidice/narration/catalogues/en.toml").read_text())
    page = (PROJECT / "docs/troubleshooting.md").read_text()
    for key, said in catalogue["trouble"].items():
        if not key.endswith(("_back", "_again")):  # good news needs no help
            opening = re.split(r"\. | \{", said)[0]
            assert f"| {opening}" in page


@pytest.mark.parametrize(
    "page", ["docs/troubleshooting.md", *(f"hardware/build-{code}.md" for code in LANGUAGES)]
)
def test_the_page_explains_every_blink_code_and_names_the_file_on_the_card(page):
    text = (PROJECT / page).read_text()
    table = text.partition("\n| Blink")[2].partition("\n\n")[0]
    assert re.findall(r"(?m)^\| (\d)", table) == [str(code) for code in BlinkCode if code]
    script = (PROJECT / "systemd/pidice-check-page.sh").read_text()
    assert re.search(r"(?m)^PAGE=.*/(.+)", script)[1] in text


def test_the_manual_and_the_installer_s_help_have_the_same_options():
    command = [PROJECT / "systemd/install.sh", "--help"]
    usage = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    page = (PROJECT / "docs/build.md").read_text()
    assert re.findall(r"^\| `(--[\w-]+)", page, re.M) == re.findall(r"^  (--[\w-]+)", usage, re.M)
