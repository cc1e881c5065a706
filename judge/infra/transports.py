"""Kombu's transports, adapted. All use of Kombu's private parts is here.

Kombu has no public way to change how a transport stores a message or connects. pyproject.toml
therefore bounds its version, and tests/test_private_apis.py fails when one of these parts moves.
"""

import functools
import os
import select
import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, redis
from kombu.utils import json

from judge.infra import redis_options

# How often to poll in case the bell (see bell_of) is not heard, as in a folder that hosts share.
LOOK_EVERY_S = 0.25


@functools.cache
def bell_of(folder: str) -> list[int]:
    """Opens the named pipe that gets a byte for each message, to wake a reader.

    Returns a list of its one descriptor, which is empty on a file system that has no pipes.
    """
    path = Path(folder, "bell")
    with suppress(OSError):
        os.mkfifo(path)
    with suppress(OSError):
        if path.is_fifo():
            return [os.open(path, os.O_RDWR | os.O_NONBLOCK)]
    return []


class FolderChannel(filesystem.Channel):
    """The embedded broker. Kombu's own polls, and can read a message that is half written."""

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
        """Does nothing.

        Messages go straight to the one queue, so no table of bindings is kept to be damaged.
        """


class FolderTransport(filesystem.Transport):
    Channel = FolderChannel


class RedisChannel(redis.Channel):
    """A Redis channel that connects with the options of redis_options, as other clients do.

    Kombu's own checks no certificate, and fails on most of redis-py's options in a URL.
    """

    def __init__(self, connection: Any, **details: Any) -> None:
        self.options = redis_options.read(connection.client.transport_options["url"])
        self.connection_class = self.options.pop("connection_class")
        super().__init__(connection, **details)

    def _connparams(self, asynchronous: bool = False) -> dict[str, Any]:
        own = super()._connparams(asynchronous)  # type: ignore[misc]
        # By now the class is Kombu's subclass of ours, which tells its event loop of a hang-up.
        kept = ("connection_class", "max_connections", "health_check_interval")
        return {name: own[name] for name in kept if name in own} | self.options


class RedisTransport(redis.Transport):
    Channel = RedisChannel
