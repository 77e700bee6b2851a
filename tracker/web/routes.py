"""What the server answers. Everything is behind the key, and nothing is ever written."""

import asyncio
from contextlib import suppress
from hmac import compare_digest
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from tracker.errors import Refused
from tracker.locale import Language, language
from tracker.reports.rendering import TEMPLATES
from tracker.storage.files import read_bounded
from tracker.storage.picture_decoding import MOST_BYTES
from tracker.web.parts import PARTS, LiveParts
from tracker.web.visitors import Visitors

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    # So that what is undone does not live on in a cache.
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_OWN_FILES = {"page.css": "text/css", "page.js": "text/javascript"}
_LOOKS, _LOOK_EVERY = 4, 0.2
"""“No change” is held back for that many looks, so many seconds apart: a request costs far more."""


def application(parts: LiveParts, key: str, visitors: Visitors) -> Starlette:
    usual_language = language()

    def behind_the_key(path: str, request: Request) -> Response:
        query = request.query_params
        spoken = next((it for it in Language if it == query.get("lang")), usual_language)
        match path.split("/"):
            case [""]:
                return HTMLResponse(parts.page(spoken))
            case [name] if name in _OWN_FILES:
                return Response((TEMPLATES / name).read_bytes(), media_type=_OWN_FILES[name])
            case ["part", name] if name in PARTS:
                visitors.viewers.add(query.get("viewer"))
                drawn = parts.part(name, query.get("choice", ""), spoken)
                if request.headers.get("If-None-Match") == drawn.version:
                    return Response(status_code=HTTPStatus.NOT_MODIFIED)
                return HTMLResponse(drawn.html, headers={"ETag": drawn.version})
            case ["picture", name] if file := parts.picture(name):
                with suppress(Refused):
                    kind = "image/png" if file.suffix == ".png" else "image/jpeg"
                    return Response(read_bounded(file, MOST_BYTES), media_type=kind)
        return Response(status_code=HTTPStatus.NOT_FOUND)

    async def once_changed(path: str, request: Request) -> Response:
        for _look in range(_LOOKS):
            response = behind_the_key(path, request)
            if response.status_code != HTTPStatus.NOT_MODIFIED:
                return response
            await asyncio.sleep(_LOOK_EVERY)
        return behind_the_key(path, request)

    # A coroutine, so that it runs on the one thread: the language is the whole process's.
    async def answer(request: Request) -> Response:
        host = request.client.host if request.client else ""
        given, slash, path = request.path_params["path"].partition("/")
        if visitors.must_wait(host):
            response = Response(status_code=HTTPStatus.TOO_MANY_REQUESTS)
        elif not compare_digest(given.lower().encode(), key.encode()):
            visitors.note_wrong_key(host, given)
            response = Response(status_code=HTTPStatus.NOT_FOUND)
        elif given != key or not slash:
            response = RedirectResponse(f"/{key}/")
        else:
            response = await once_changed(path, request)
        response.headers.update(_HEADERS)
        return response

    return Starlette(routes=[Route("/{path:path}", answer)])
