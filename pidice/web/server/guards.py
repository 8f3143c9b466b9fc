"""Refuses requests that come from other sites, and adds security headers to every reply."""

import re
from collections.abc import Collection, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src 'self' data:",
    "media-src blob:",  # to learn a voice memo's length before decoding it
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # so that no script can turn text into markup
    "trusted-types 'none'",
)
HEADERS = (
    ("Content-Security-Policy", "; ".join(POLICY)),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
)


def guarded(site: WSGIApplication, hosts: Collection[str]) -> WSGIApplication:
    def application(request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        def start_with_headers(status: str, headers: list[tuple[str, str]], *more: Any) -> Any:
            return start(status, [*headers, *HEADERS], *more)

        if reason := _reason_to_refuse(request, hosts):
            start_with_headers("403 Forbidden", [("Content-Type", "text/plain")])
            return [reason.encode()]
        return site(request, start_with_headers)

    return application


def _reason_to_refuse(request: WSGIEnvironment, hosts: Collection[str]) -> str:
    """Returns an empty string if the request may go on."""
    # Another site can point its own name at this address, but cannot choose the Host header.
    # The port is not checked, since it differs when the page is opened through an SSH tunnel.
    host = request.get("HTTP_HOST", "")
    if re.sub(r":[0-9]+$", "", host) not in hosts:
        return f"Open this page as {' or '.join(hosts)}."
    own, only_reads = f"http://{host}", request["REQUEST_METHOD"] in ("GET", "HEAD")
    if request.get("HTTP_ORIGIN", own if only_reads else None) != own:
        return "This request came from another site."
    return ""
