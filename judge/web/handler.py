"""Answers requests on a few lasting threads.

Django would give each request a thread and a database connection of its own, and pass it between
that thread and the event loop at every middleware. That costs more than most pages do, and in a
rush hundreds of threads fight over the interpreter and the database until none gets anywhere.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve

# Hashing a password, storing an upload or comparing a class's code must hold up no other page.
SLOW_PLACES = ("/accounts/", "/welcome/", "/admin/", "/workbench/", "/classes/", "/api/v1/imports")
SLOW_ENDINGS = ("/similarity/", "/compare/", "/steps/")
# It works only on the event loop, and its paths never come here.
STATIC_FILES = "servestatic.middleware.ServeStaticMiddleware"


class Handler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self.plain, every = BaseHandler(), settings.MIDDLEWARE
        settings.MIDDLEWARE = [each for each in every if each != STATIC_FILES]
        self.plain.load_middleware()
        settings.MIDDLEWARE = every
        self.reading, self.writing, self.slow = map(ThreadPoolExecutor, (2, 2, 4))

    def threads_for(self, request: HttpRequest) -> ThreadPoolExecutor | None:
        """None for a view that waits on the event loop, and for what has no view."""
        try:
            if iscoroutinefunction(resolve(request.path_info).func):
                return None
        except Resolver404:
            return None
        if request.path.startswith(SLOW_PLACES) or request.path.endswith(SLOW_ENDINGS):
            return self.slow
        # A writer may have to wait for the database, and readers should not queue behind it.
        return self.reading if request.method in ("GET", "HEAD") else self.writing

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        if threads := self.threads_for(request):
            return await asyncio.get_running_loop().run_in_executor(threads, self.answer, request)
        return await super().get_response_async(request)

    def answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.plain.get_response(request)
        finally:
            # PostgreSQL's goes back to the pool. SQLite's is kept, with the schema it has read.
            if connection.vendor != "sqlite":
                connection.close()
