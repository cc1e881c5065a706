"""A cache of the helpers' results, so that no text is worked on twice."""

import threading
from collections import OrderedDict
from enum import Enum, auto

MAX_BYTES = 16 << 20
ENTRY_BYTES = 200


class Mark(Enum):
    # Too slow for the quick helper, and not yet tried by the slow one.
    SLOW = auto()
    HOPELESS = auto()


def size_of(entry: bytes | Mark) -> int:
    return ENTRY_BYTES + (len(entry) if isinstance(entry, bytes) else 0)


class Results:
    """A cache that is limited by bytes, not by entries. The least recently used go first."""

    def __init__(self) -> None:
        self.entries: OrderedDict[bytes, bytes | Mark] = OrderedDict()
        self.size = 0
        self.lock = threading.Lock()

    def get(self, key: bytes) -> bytes | Mark | None:
        with self.lock:
            if key in self.entries:
                self.entries.move_to_end(key)
            return self.entries.get(key)

    def put(self, key: bytes, entry: bytes | Mark) -> None:
        with self.lock:
            if key in self.entries:
                self.size -= size_of(self.entries.pop(key))
            self.entries[key] = entry
            self.size += size_of(entry)
            while self.size > MAX_BYTES:
                self.size -= size_of(self.entries.popitem(last=False)[1])
