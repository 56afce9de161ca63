"""Which requests reach the game at all, and the headers on every response."""

from __future__ import annotations

from collections.abc import Collection
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"  # so the browser itself refuses to parse a string as HTML
    ),
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Refuses a request that another site's page made, or whose Host is not among any `hosts` given."""

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        objection = scope["type"] == "http" and self._objection(Headers(scope=scope))
        app = JSONResponse({"error": objection}, HTTPStatus.FORBIDDEN) if objection else self._app
        await app(scope, receive, with_headers)

    def _objection(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name, _, port = host.rpartition(":")
        if self._hosts is not None and (name if port.isdecimal() else host) not in self._hosts:
            return "This game answers only to its own machine's name. `arena serve --public` admits others."
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return "This request came from another site's page."
        return ""
