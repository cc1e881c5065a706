"""Answers requests on a few lasting threads.

Django would give each request a thread and a database connection of its own, and pass it between
that thread and the event loop at every middleware. That costs more than most pages do, and in a
rush hundreds of threads fight over the interpreter and the database until none gets anywhere.

Django has no public way to change that, so this is the one module that uses its private parts.
pyproject.toml bounds its version, and tests/test_private_apis.py fails when one of them moves.
"""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.core.exceptions import BadRequest
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.middleware.security import SecurityMiddleware
from django.urls import Resolver404, resolve
from django.utils import timezone
from servestatic.middleware import ServeStaticMiddleware

from judge.infra.clock import ARRIVED_AT
from judge.infra.rush import crowding
from judge.infra.turns import Rank, turns
from judge.web.server import bad_requests, intake

# Hashing a password, storing an upload or comparing two sources must hold up no other page.
SLOW_PLACES = (
    "/accounts/",
    "/welcome/",
    "/admin/",
    "/workbench/",
    "/classes/",
    "/lti/",
    "/api/v1/imports",
    "/api/clics/",
)
# It is posted to while people type, and stores nothing.
SYNTAX = "/editor/syntax/"
SLOW_ENDINGS = (
    "/compare/",
    "/steps/",
    "/roster",
    "/marks",
    "/work.zip",
    "/teams/",
    "/booklet/",
    SYNTAX,
)
MALFORMED = "The request's Content-Type header or its address is malformed."


def waits_on_the_loop(path: str) -> bool:
    """Whether the path is an async API route, which must hold no shared thread while it waits."""
    try:
        return path.startswith("/api/") and iscoroutinefunction(resolve(path).func)
    except Resolver404:
        return False


class Handler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self.plain = BaseHandler()
        self.plain.load_middleware()
        # Not in MIDDLEWARE, as ServeStatic works only on the event loop.
        self.static_files: Any = SecurityMiddleware(ServeStaticMiddleware(self.on_a_thread))
        self.reading, self.writing, self.slow = map(ThreadPoolExecutor, (2, 2, 4))

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Django's `__call__` gives the request a thread of its own, and `handle` does not.
        handle = super().__call__ if waits_on_the_loop(scope["path"]) else self.handle
        await handle(scope, receive, send)

    def create_request(self, scope: Mapping[str, Any], body_file: IO[bytes]) -> Any:
        try:
            request = ASGIRequest(scope, body_file)
        except (ValueError, LookupError):
            return None, bad_requests.refusal(scope["path"], BadRequest(MALFORMED))
        try:
            return intake.admitted(request, body_file), None
        except BadRequest as error:
            return None, bad_requests.refusal(scope["path"], error)

    async def get_response_async(self, request: HttpRequest) -> Any:
        if waits_on_the_loop(request.path):
            return await super().get_response_async(request)
        is_static = request.path.startswith(settings.STATIC_URL)
        return await (self.static_files if is_static else self.on_a_thread)(request)

    async def on_a_thread(self, request: HttpRequest) -> HttpResponseBase:
        request.META[ARRIVED_AT] = timezone.now()
        if request.path.startswith(SLOW_PLACES) or request.path.endswith(SLOW_ENDINGS):
            threads = self.slow
        else:
            # A writer may have to wait for the database, and readers should not queue behind it.
            threads = self.reading if request.method in ("GET", "HEAD") else self.writing
        with crowding.answering(is_write=request.method == "POST" and request.path != SYNTAX):
            return await asyncio.get_running_loop().run_in_executor(threads, self.answer, request)

    def answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            with turns.take(Rank.WRITING if request.method == "POST" else Rank.READING):
                return self.plain.get_response(request)
        finally:
            # A PostgreSQL connection goes back to the pool. SQLite's is kept, with the schema it
            # has read.
            if connection.vendor != "sqlite":
                connection.close()
