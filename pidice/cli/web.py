"""`pidice web`: the box in a browser."""

from collections.abc import Callable
from contextlib import ExitStack, closing

import click

from pidice.app.game_at_start import resume, resume_or_begin
from pidice.app.inbox import Inbox
from pidice.app.loop import App, fair_die
from pidice.app.outputs import Devices
from pidice.app.owners_files import OwnersFiles
from pidice.cli.options import logging_to, quitting, stopping_on_signals, to_stderr
from pidice.cli.phone_wiring import phone_opener
from pidice.games.race.boards.collection import DEFAULT
from pidice.storage.home import Home


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="8080 if left out, or any free one."
)
def web(port: int | None) -> None:
    """Play in a browser, with the board on the screen.

    The page opens only on this computer, and only through the link that is printed.
    """
    inbox = Inbox()
    with stopping_on_signals(inbox.stop), logging_to(to_stderr), ExitStack() as stack:
        app, link = wire_browser(Home.find(), inbox, stack, port)
        click.echo(f"Open {link} in a browser. Ctrl-C stops it, and the game is kept.")
        app.run()


def wire_browser(
    home: Home,
    inbox: Inbox,
    stack: ExitStack,
    port: int | None,
    die: Callable[[int], int] = fair_die,
) -> tuple[App, str]:
    """Starts the app, opens the port and returns the link. Leaving `stack` closes it all."""
    from pidice.web.box_files import BoxFiles
    from pidice.web.server.http_server import LOOPBACK, HttpServer
    from pidice.web.server.link_key import LinkKey
    from pidice.web.server.site import site
    from pidice.web.table.browser import Browser

    files = stack.enter_context(closing(OwnersFiles(home, inbox.post)))
    settings = files.settings(strict=True)
    table = resume(files, settings)
    if table.saved is None:
        # In a browser a game begins at once, without the questions of a first start.
        table = resume_or_begin(files, settings, settings.board or DEFAULT, None)

    box = stack.enter_context(closing(BoxFiles(home, inbox.post)))
    browser = stack.enter_context(closing(Browser(inbox.post, box.clips)))
    power_off = quitting(inbox.stop)
    open_phone = phone_opener(home, inbox, stack, browser)
    devices = Devices(
        browser, browser, browser, watch=browser.watch, power_off=power_off, open_phone=open_phone
    )
    app = App(files, inbox, devices, die)
    app.start(table)

    key = LinkKey.stored_in(home.folder)
    server = HttpServer(site(box, [LOOPBACK, "localhost"], browser, key), LOOPBACK, port)
    stack.callback(server.close)
    # These close before the server does, so that no request is left waiting for them.
    stack.callback(browser.close)
    stack.callback(box.close)
    stack.callback(browser.say_goodbye)
    return app, f"http://{LOOPBACK}:{server.port}/?key={key.secret}"
