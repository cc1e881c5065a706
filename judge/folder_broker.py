"""The embedded broker: Kombu's filesystem transport, with two of its races closed."""

import os
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils import json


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

    def _get(self, queue: str, timeout: float | None = None) -> Any:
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
