"""What a phone needs to reach the set-up page, as a QR code and in text."""

import re

from PIL import Image

from pidice.engine.screens import PhoneScreen, WifiScreen
from pidice.screens.sprites import (
    HEIGHT,
    WIDTH,
    Sprite,
    blank,
    column,
    cut_out,
    from_art,
    placed,
    row,
    solid,
)
from pidice.screens.text import fitted

_QUIET = 4  # modules of light round the code
_LEAST_QUIET = 3  # pixels, above and below, at the screen's edge


def draw_wifi(wifi: WifiScreen) -> Sprite:
    symbol = _qr_code([f"WIFI:S:{wifi.name}", ";T:WPA;P:", "".join(wifi.password), ";;"])
    return _beside(symbol, f"Wi-Fi\n{wifi.name}", "\n".join(wifi.password), 37)


def draw_phone(phone: PhoneScreen) -> Sprite:
    symbol = _qr_code(re.split(r"([0-9.:/]{6,})", phone.link))
    return _beside(symbol, phone.address, phone.code, 20)


def _beside(symbol: Sprite, place: str, secret: str, secret_height: int) -> Sprite:
    width = WIDTH - symbol.width - 2
    below = fitted(secret, width, secret_height)
    above = fitted(place, width, HEIGHT - below.height - 9, largest=11)
    words = column([above, solid(width, 1), below], 4)
    return row([symbol, placed(words, width, HEIGHT)], 2)


def _qr_code(parts: list[str]) -> Sprite:
    """A QR code, dark on light as readers expect. It is empty if the text is too long to fit.

    In separate parts, capitals and digits get the denser encodings. The box's Wi-Fi and any IPv4
    link then fit in 25 modules and not 29, which leaves a quiet zone at two pixels to the module.
    """
    import segno

    parts = [part for part in parts if part]
    matrix = segno.make_qr(parts, error="L").matrix  # type: ignore[arg-type]
    scale = (HEIGHT - 2 * _LEAST_QUIET) // len(matrix)
    if not scale:
        return blank()
    modules = from_art(["".join(".#"[dark] for dark in line) for line in matrix])
    side = len(matrix) * scale
    plate = solid(side + 2 * _QUIET * scale, HEIGHT)
    return cut_out(modules.resize((side, side), Image.Resampling.NEAREST), plate)
