"""Connects the menu item "Set up from a phone". The web code loads only when it is chosen."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pidice.app.inbox import Inbox
from pidice.storage.home import Home

if TYPE_CHECKING:
    from pidice.web.server.phone_access import PhonePage
    from pidice.web.table.browser import Browser


def phone_opener(
    home: Home, inbox: Inbox, stack: ExitStack, browser: "Browser | None" = None
) -> Callable[[float], None]:
    """Returns the function for `Devices.open_phone`. Leaving `stack` closes port and Wi-Fi."""

    @cache
    def page() -> "PhonePage":
        from pidice.devices.pi.hotspot import Hotspot
        from pidice.web.server.phone_access import PhonePage

        request = os.environ.get("PIDICE_HOTSPOT")  # set only by the systemd service
        hotspot = Hotspot(Path(request)) if request else None
        return stack.enter_context(closing(PhonePage(home, inbox.post, browser, hotspot=hotspot)))

    return lambda seconds: page().open(seconds)
