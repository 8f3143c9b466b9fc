"""The site's routes: which code answers each address, and who may use it."""

import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from bottle import Bottle, HTTPError, HTTPResponse, request, response

from pidice.errors import PidiceError
from pidice.web.box_files import BoxFiles
from pidice.web.complaints import refusal
from pidice.web.help.backup_requests import BackupRequests
from pidice.web.help.check_requests import CheckRequests
from pidice.web.messages import Complaint, Data, File, RefusedError, read_json, take
from pidice.web.server.admission import DIGITS, Admission
from pidice.web.server.guards import guarded
from pidice.web.server.link_key import LinkKey
from pidice.web.server.templates import render
from pidice.web.setup.board_list import BoardList
from pidice.web.setup.editor import Editor
from pidice.web.setup.settings_page import Preferences
from pidice.web.table.browser import Browser
from pidice.web.table.table_requests import TableRequests
from pidice.web.voice.memo_requests import MemoRequests
from pidice.web.voice.reading import Reading
from pidice.web.voice.voice_requests import VoiceRequests

STATIC = Path(__file__).parents[1] / "static"
_KEY_COOKIE_AGE = 400 * 24 * 3600  # seconds; browsers keep no cookie for longer
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

Answer = Data | File


def site(
    box: BoxFiles,
    hosts: Collection[str],
    browser: Browser | None,
    access: Admission | LinkKey,
) -> WSGIApplication:
    """The site has a Table page only if it is given a `browser`.

    A visitor needs the code of the `Admission`, or the link that holds the `LinkKey`.
    """
    return guarded(_Site(box, browser, access).bottle, hosts)


class _Site:
    def __init__(self, box: BoxFiles, browser: Browser | None, access: Admission | LinkKey) -> None:
        self._box, self._access = box, access
        self._tabs = ("table",) * bool(browser) + ("settings", "editor", "voice", "help")
        self.bottle = Bottle()
        self.bottle.default_error_handler = _plain_error

        editor, shelf, preferences = Editor(box), BoardList(box), Preferences(box)
        self._posts("settings", preferences.save, preferences.say)
        self._posts("editor", editor.open, editor.pairs, editor.review, editor.length)
        self._posts("editor", editor.text, editor.export, editor.print, editor.save)
        self._posts("editor", shelf.boards, shelf.delete, shelf.restore)
        self._route("GET", "/boards/<id>/picture", editor.thumbnail)
        reading = Reading(box)
        voice, memo = VoiceRequests(box, reading), MemoRequests(box, reading)
        self._posts("voice", voice.lines, voice.keep, voice.hear, voice.turn)
        self._posts("voice", voice.export, voice.take_in)
        self._posts("voice", voice.remove, voice.remove_all, voice.bring_back)
        self._posts("voice/take", voice.takes.add)
        self._posts("voice/set", voice.sets.add)
        self._posts("voice/memo", memo.upload.add, memo.split, memo.mend, memo.hear, memo.save)
        checks, backups = CheckRequests(box), BackupRequests(box)
        self._posts("help", checks.check, checks.beat, checks.answer, checks.stop)
        self._posts("help", backups.backup, backups.offer, backups.restore)
        self._posts("help", backups.replaced, backups.undo)
        self._posts("help/backup", backups.upload.add)
        if browser:
            renew = access.renew if isinstance(access, Admission) else lambda: None
            table = TableRequests(box, browser, on_press=renew)
            self._posts("table", table.news, table.picture, table.clip, table.choose)
            self._posts("table", table.press, table.key, table.listen, table.answer, table.leave)
        if isinstance(access, LinkKey):
            self.bottle.add_hook("before_request", partial(self._require_key, access))
        else:
            self._route("POST", "/admission/time", _with_body(partial(_time_left, access)))
            enter = _with_body(partial(self._enter, access))
            self._route("POST", "/admission/enter", enter, public=True)
            self._route("POST", "/admission/expiry", partial(_code_expiry, access), public=True)

        # A phone needs these in order to show the form that asks for the code.
        self._route("GET", "/static/<name>", _static, public=True)
        for path, page in {"/": self._tabs[0], **{f"/{tab}": tab for tab in self._tabs}}.items():
            self._route("GET", path, partial(self._page, page), public=True)

    def _posts(self, area: str, *handlers: Callable[[Data], Answer]) -> None:
        """Serves each handler for POST requests, at /area/the_handlers_name."""
        for handler in handlers:
            self._route("POST", f"/{area}/{handler.__name__}", _with_body(handler))

    def _route(
        self, method: str, path: str, handler: Callable[..., Answer], public: bool = False
    ) -> None:
        def respond(**parts: str) -> bytes | Iterator[bytes]:
            answer: Answer
            try:
                if not (public or self._is_admitted()):
                    complaint = Complaint(self._box.text("admission.closed"))
                    raise RefusedError(complaint, status=HTTPStatus.UNAUTHORIZED)
                answer = handler(**parts)
            except PidiceError as error:
                refused = self._refusal(error)
                response.status = int(refused.status)
                answer = {"complaints": [asdict(complaint) for complaint in refused.complaints]}
            if not isinstance(answer, File):
                answer = File(json.dumps(answer).encode(), "application/json")
            response.content_type = answer.kind
            if answer.name:
                response.set_header("Content-Disposition", f'attachment; filename="{answer.name}"')
            return answer.content

        self.bottle.route(path, method, respond)

    def _refusal(self, error: PidiceError) -> RefusedError:
        """An error can name the owner's files, so a visitor without the code gets no details."""
        if isinstance(error, RefusedError) or self._is_admitted():
            return refusal(error, self._box.language)
        return self._box.refusal("problem.failed")

    def _is_admitted(self) -> bool:
        return self._access.admits(request.get_cookie(self._access.cookie, ""))

    def _require_key(self, key: LinkKey) -> None:
        """Moves the key from the link to a cookie, and refuses every request that has neither."""
        if request.method == "GET" and key.admits(request.query.get("key", "")):
            page = request.path if request.path[1:] in self._tabs else "/"
            redirect = HTTPResponse(status=HTTPStatus.SEE_OTHER.value, Location=page)
            options = {"path": "/", "httponly": True, "samesite": "lax"}
            redirect.set_cookie(key.cookie, key.secret, max_age=_KEY_COOKIE_AGE, **options)
            raise redirect
        if not self._is_admitted():
            text = self._box.text("admission.no_key")
            body, kind = text, "text/plain; charset=utf-8"
            if request.method == "POST":  # it comes from a page that is still open
                body, kind = json.dumps({"complaints": [{"text": text}]}), "application/json"
            raise HTTPResponse(body, HTTPStatus.UNAUTHORIZED.value, {"Content-Type": kind})

    def _page(self, page: str) -> File:
        if self._is_admitted():
            html = render(page, self._box, self._tabs, timed=isinstance(self._access, Admission))
        else:
            html = render("admission", self._box, (), timed=False)
        return File(html.encode(), "text/html; charset=utf-8")

    def _enter(self, admission: Admission, asked: Data) -> Data:
        guess = "".join(str(int(c)) for c in take(asked, "code", str) if c.isdecimal())
        # Text that cannot be a code does not count as a guess.
        if len(guess) == DIGITS and (session := admission.enter(guess)):
            response.set_cookie(
                admission.cookie, session, path="/", httponly=True, samesite="strict"
            )
            return {}
        key = "admission.wrong" if len(guess) == DIGITS else "admission.digits"
        complaint = Complaint(
            self._box.text(key if admission.code_seconds_left else "admission.spent"), field="code"
        )
        raise RefusedError(complaint, status=HTTPStatus.FORBIDDEN)


def _with_body(handler: Callable[[Data], Answer]) -> Callable[[], Answer]:
    def with_body() -> Answer:
        try:
            body = request.body.read()
        except OSError as error:
            raise HTTPError(HTTPStatus.REQUEST_TIMEOUT.value) from error
        return handler(read_json(body))

    return with_body


def _time_left(admission: Admission, asked: Data) -> Data:
    if asked.get("more") is True:
        admission.extend()
    return {"seconds": admission.seconds_left, "can_extend": admission.can_extend}


def _code_expiry(admission: Admission) -> Data:
    return {"seconds": admission.code_seconds_left}


def _static(name: str) -> File:
    """Finds the name among the folder's files, so that no name can lead out of the folder."""
    for path in STATIC.iterdir():
        if path.name == name and path.suffix in _MEDIA_TYPES:
            return File(path.read_bytes(), f"{_MEDIA_TYPES[path.suffix]}; charset=utf-8")
    raise HTTPError(HTTPStatus.NOT_FOUND.value)


def _plain_error(error: Any) -> str:
    response.content_type = "text/plain"
    return str(error.status_line)
