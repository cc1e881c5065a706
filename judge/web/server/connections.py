"""Closes connections that send no request. uvicorn times only the gap after a response.

It has no public way to do so, so tests/test_private_apis.py fails when one of these parts moves.
"""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# From connecting, or from the last response, until the next request's headers are all in.
HEADERS_TIMEOUT_S = 30.0


class TimedProtocol(HttpToolsProtocol):
    unanswered = 0
    closing: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.count_requests(0)

    def on_headers_complete(self) -> None:
        self.count_requests(1)
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        self.count_requests(-1)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self.count_requests(1)
        super().connection_lost(exc)

    def count_requests(self, more: int) -> None:
        self.unanswered += more
        if self.closing:
            self.closing.cancel()
        if not self.unanswered:
            self.closing = self.loop.call_later(HEADERS_TIMEOUT_S, self.transport.close)
