"""Sends a file without holding all of it in memory."""

from collections.abc import AsyncIterator
from typing import IO

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

CHUNK_BYTES = 1 << 20


def streamed(file: IO[bytes], kind: str, headers: dict[str, str]) -> StreamingHttpResponse:
    """A response that sends the file in chunks.

    Under ASGI, FileResponse would read it all first.
    """

    async def chunks() -> AsyncIterator[bytes]:
        with file:
            while chunk := await sync_to_async(file.read, thread_sensitive=False)(CHUNK_BYTES):
                yield chunk

    return StreamingHttpResponse(chunks(), kind, headers=headers)


def attachment(file: IO[bytes], name: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, name) or "attachment"
    return streamed(file, "application/octet-stream", {"Content-Disposition": disposition})
