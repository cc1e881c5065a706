"""Refuses an oversized request as it arrives. Django would first store all of it."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from grader.source import MAX_SOURCE_BYTES

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]


class BodyLimit:
    def __init__(self, application: Application, most_bytes: int) -> None:
        self.application = application
        self.most_bytes = most_bytes

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        received_bytes = 0

        async def receive_within_limit() -> Message:
            nonlocal received_bytes
            message = await receive()
            received_bytes += len(message.get("body", b""))
            return message if received_bytes <= self.most_bytes else {"type": "http.disconnect"}

        await self.application(scope, receive_within_limit, send)
        if received_bytes > self.most_bytes:
            await self.refuse(scope["path"], send)

    async def refuse(self, path: str, send: Send) -> None:
        kind = b"text/plain; charset=utf-8"
        body = (
            f"The request is larger than {self.most_bytes >> 20} MiB. "
            f"Source code may be up to {MAX_SOURCE_BYTES >> 10} KiB."
        )
        if path.startswith("/api/"):
            kind, body = b"application/json", json.dumps({"detail": body})
        headers = [(b"content-type", kind)]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": body.encode()})
