"""Files to download: sending one without holding all of it in memory, and writing CSV safely."""

import re
from collections.abc import AsyncIterator
from typing import IO

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

CHUNK_BYTES = 1 << 20
# Where a spreadsheet would see a formula: at a cell's start, and after any delimiter within it,
# since a spreadsheet that expects that delimiter starts a new cell there.
FORMULA_START = re.compile(r"""(\A|[,;\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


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


def as_cell(cell: str) -> str:
    """Escapes a CSV cell so that a spreadsheet does not run it as a formula."""
    return FORMULA_START.sub(r"\1'", cell)
