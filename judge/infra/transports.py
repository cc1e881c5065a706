"""The embedded broker: Kombu's filesystem transport, with two races closed and a bell."""

import functools
import os
import select
import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils import json

# In case nobody hears the bell, as in a folder that several hosts share.
LOOK_EVERY_S = 0.25


@functools.cache
def bell_of(folder: str) -> list[int]:
    """A named pipe that gets a byte for each message. None on a file system that has no pipes."""
    path = Path(folder, "bell")
    with suppress(OSError):
        os.mkfifo(path)
    with suppress(OSError):
        if path.is_fifo():
            return [os.open(path, os.O_RDWR | os.O_NONBLOCK)]
    return []


class Channel(filesystem.Channel):
    """Kombu's own can read a message that is half written, and takes one by way of /tmp."""

    def _put(self, queue: str, message: object, **options: object) -> None:  # type: ignore[override]
        name = f"{time.time_ns()}-{uuid.uuid4().hex}"
        partial = Path(self.data_folder_out, f"{name}.partial")
        try:
            partial.write_text(json.dumps(message))
            partial.rename(partial.with_name(f"{name}.{queue}.msg"))
        finally:
            partial.unlink(missing_ok=True)
        for bell in bell_of(self.data_folder_out):
            with suppress(BlockingIOError):
                os.write(bell, b".")

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        bells = bell_of(self.data_folder_in)
        with suppress(Empty):
            return self.take(queue)
        for bell in select.select(bells, [], [], LOOK_EVERY_S)[0]:
            with suppress(BlockingIOError):
                os.read(bell, 1)
        return self.take(queue)

    def take(self, queue: str) -> Any:
        for name in sorted(os.listdir(self.data_folder_in)):
            if name.endswith(f".{queue}.msg"):
                path = Path(self.data_folder_in, name)
                try:
                    message = path.read_text()
                    # Only one reader's unlink succeeds, and the message is that reader's.
                    path.unlink()
                    return json.loads(message)
                except (FileNotFoundError, ValueError):
                    continue
        raise Empty

    def _queue_bind(self, *binding: object) -> None:
        """Messages go straight to the one queue, so no table of bindings is kept to be damaged."""


class Transport(filesystem.Transport):
    Channel = Channel
