"""The HTTP application: the page's files, and `POST /api/CALL` with JSON both ways."""

from __future__ import annotations

import asyncio
import json
import logging
import mimetypes
from collections.abc import AsyncIterator, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import content
from arena.loading.files import ContentError
from arena.session.reply import Record
from arena.ui.web.calls import CALLS, Call, FrontPage, Preview
from arena.ui.web.guard import LOOPBACK, Guard
from arena.ui.web.limits import LARGEST_REQUEST, Limits, Refused
from arena.ui.web.visitors import Visitors

STATIC = Path(__file__).parent / "static"
COOKIE = "arena-visitor"
COOKIE_LIFE = 365 * 24 * 60 * 60
WORKERS, PREVIEWERS = 4, 2  # more would only fight over the interpreter
FAULT = "Sorry: the game hit an error of its own. Your game is saved as it stood before that."

log = logging.getLogger(__name__)


def create(
    home: Path, *, public: bool = False, limits: Limits | None = None, hosts: Collection[str] = LOOPBACK
) -> Starlette:
    """A private server answers only to `hosts`. A public one cannot know its names, and answers to any."""
    limits = limits or Limits()
    visitors = Visitors(home, limits, public)
    # However many previews are waiting, a line never queues behind them.
    workers, previewers = ThreadPoolExecutor(WORKERS), ThreadPoolExecutor(PREVIEWERS)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise

    async def api(request: Request) -> Response:
        try:
            call = await _read(request)
            pool = previewers if isinstance(call, Preview) else workers
            return await asyncio.wrap_future(pool.submit(_answer, call, request, visitors))
        except Refused as refusal:
            return _json({"error": str(refusal)}, visitors, refusal.status)
        except (ContentError, ClientDisconnect) as error:
            return _json({"error": str(error)}, visitors, HTTPStatus.BAD_REQUEST)
        except Exception:
            log.exception("The game hit an error of its own.")
            return _json({"error": FAULT}, visitors, HTTPStatus.INTERNAL_SERVER_ERROR)

    async def keep_tidy() -> None:
        while True:
            await asyncio.sleep(limits.idle / 10)
            await asyncio.wrap_future(workers.submit(visitors.put_away_idle))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        tidying = asyncio.create_task(keep_tidy())
        yield
        tidying.cancel()
        previewers.shutdown(cancel_futures=True)
        workers.shutdown()
        visitors.close()

    app = Starlette(
        routes=[
            Route("/api/{call}", api, methods=["POST"]),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[Middleware(Guard, hosts=None if public else hosts)],
        lifespan=lifespan,
    )
    app.state.visitors = visitors
    return app


async def _read(request: Request) -> Call:
    if not (kind := CALLS.get(request.path_params["call"])):
        raise Refused(HTTPStatus.NOT_FOUND, "There is no such call.")
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":  # as no form can send
        raise Refused(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/json.")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_REQUEST:
            raise Refused(HTTPStatus(413), f"That is too long: a request may hold {LARGEST_REQUEST:,} bytes.")
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the request"
        raise Refused(HTTPStatus.BAD_REQUEST, f"Something is wrong with {where}. {first['msg']}.") from None


def _answer(call: Call, request: Request, visitors: Visitors) -> Response:
    """The front page admits a newcomer, and renews the cookie of anyone else."""
    cookie, greeting = request.cookies.get(COOKIE, ""), isinstance(call, FrontPage)
    if greeting and not visitors.find(cookie):
        cookie = visitors.admit()
    if not (visitor := visitors.find(cookie)):
        raise Refused(HTTPStatus.FORBIDDEN, "This browser has no games here. It needs cookies to keep them.")
    visitor.count_request()
    response = _json(call.answer(visitor), visitors)
    if greeting and visitors.public:
        secure = request.headers.get("origin", "").startswith("https:")
        response.set_cookie(COOKIE, cookie, COOKIE_LIFE, secure=secure, httponly=True, samesite="strict")
    return response


def _json(record: Record, visitors: Visitors, status: int = HTTPStatus.OK) -> Response:
    """A message about a file names it in full, and a public server keeps its folders to itself."""
    body = json.dumps(record, separators=(",", ":"))
    if visitors.public:
        for folder in (visitors.home, content.ROOT):
            body = body.replace(json.dumps(str(folder))[1:-1], "...")
    return Response(body, status, media_type="application/json")
