"""Usage: manifest.py IMAGE REPOSITORY TAG

Prints the manifest with which Raspberry Pi Imager downloads, checks and writes a released image.
REPOSITORY is the repository's address on GitHub.
"""

import hashlib
import json
import lzma
import sys
from datetime import date
from pathlib import Path

# Imager's own tags, under which a Zero 2 W counts as a Pi 3.
DEVICES = {
    "Raspberry Pi 4": "pi4-64bit",
    "Raspberry Pi Zero 2 W": "pi3-64bit",
    "Raspberry Pi 5": "pi5-64bit",
    "Raspberry Pi 3": "pi3-64bit",
}
ICON = "pidice/web/static/die.svg"


def manifest(image: Path, repository: str, tag: str) -> dict[str, object]:
    with lzma.open(image) as card:
        card_sha256, card_size = hashlib.file_digest(card, "sha256").hexdigest(), card.tell()
    icon = f"{repository}/raw/{tag}/{ICON}"
    devices = [
        {"name": name, "description": "", "icon": icon, "tags": [device_tag]}
        for name, device_tag in DEVICES.items()
    ]
    entry = {
        "name": f"pidice {tag.removeprefix('v')}",
        "description": "A talking electronic die for real board games",
        "icon": icon,
        "website": repository,
        "url": f"{repository}/releases/download/{tag}/{image.name}",
        "image_download_size": image.stat().st_size,
        "extract_size": card_size,
        "extract_sha256": card_sha256,
        "release_date": date.today().isoformat(),
        "devices": sorted(set(DEVICES.values())),
        "init_format": "none",  # the card ignores Imager's settings, so Imager must not offer them
    }
    # The schema calls the list of devices optional, but without it Imager's Next stays disabled.
    return {"imager": {"devices": devices}, "os_list": [entry]}


if __name__ == "__main__":
    print(json.dumps(manifest(Path(sys.argv[1]), sys.argv[2], sys.argv[3]), indent=2))
