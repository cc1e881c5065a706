"""Refuses a request that is too large or too slow as it arrives. Django would wait for it all."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core import signing
from django.db import connections

from grader.tasks import MAX_SOURCE_BYTES
from judge.accounts.tokens import user_of_header

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

LARGE_BODY_BYTES = 1 << 30
API_UPLOADS = "/api/v1/imports"
PASS_LIFE = timedelta(days=1)
# A body may stall for this long, and must keep up this pace apart from that.
STALL_S, MIN_BYTES_A_SECOND = 60.0, 1000
TOO_SLOW = "The request arrived too slowly. Check your connection, and send it again."


def pass_for_large_body(path: str) -> str:
    """A signed query string that lets a POST to `path` have a large body.

    A body arrives before its sender is known, so the permission has to be in the address.
    """
    return signing.dumps(None, salt=f"large:{path}")


def has_pass(scope: dict[str, Any]) -> bool:
    try:
        query = scope["query_string"].decode("latin-1")
        signing.loads(query, salt=f"large:{scope['path']}", max_age=PASS_LIFE)
    except signing.BadSignature:
        return False
    return True


def is_from_author(scope: dict[str, Any]) -> bool:
    try:
        user = user_of_header(dict(scope["headers"]).get(b"authorization", b"").decode("latin-1"))
    finally:
        connections.close_all()
    return bool(user and user.may_author)


async def may_be_large(scope: dict[str, Any]) -> bool:
    if scope["path"] != API_UPLOADS:
        return has_pass(scope)
    async with ThreadSensitiveContext():
        return await sync_to_async(is_from_author)(scope)


class BodyLimit:
    def __init__(self, application: Application, max_bytes: int) -> None:
        self.application = application
        self.max_bytes = max_bytes

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        received_bytes = 0
        is_upload = scope.get("method") == "POST" and await may_be_large(scope)
        max_bytes = LARGE_BODY_BYTES if is_upload else self.max_bytes

        now = asyncio.get_running_loop().time
        # None once the body is in. After that, receiving only waits for the browser to leave.
        deadline: float | None = now() + STALL_S
        is_too_slow = False

        async def receive_within_limit() -> Message:
            nonlocal received_bytes, deadline, is_too_slow
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                is_too_slow = True
                return {"type": "http.disconnect"}
            received_bytes += (size := len(message.get("body", b"")))
            if deadline and message.get("more_body"):
                deadline = min(deadline + size / MIN_BYTES_A_SECOND, now() + STALL_S)
            else:
                deadline = None
            return message if received_bytes <= max_bytes else {"type": "http.disconnect"}

        await self.application(scope, receive_within_limit, send)
        if is_too_slow:
            await self.refuse(scope["path"], send, 408, TOO_SLOW)
        elif received_bytes > max_bytes:
            await self.refuse(scope["path"], send, 413, self.too_large())

    def too_large(self) -> str:
        return (
            f"The request is too large. Source code may be {MAX_SOURCE_BYTES >> 10} KiB, an upload "
            f"of tests or packages {LARGE_BODY_BYTES >> 30} GiB, and anything else "
            f"{self.max_bytes >> 20} MiB."
        )

    async def refuse(self, path: str, send: Send, status: int, body: str) -> None:
        kind = b"text/plain; charset=utf-8"
        if path.startswith("/api/"):
            kind, body = b"application/json", json.dumps({"detail": body})
        headers = [(b"content-type", kind), *[(b"connection", b"close")] * (status == 408)]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body.encode()})
