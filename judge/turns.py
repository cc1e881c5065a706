"""Lets the threads of a web process use SQLite one after another.

Python's sqlite3 lets go of the interpreter at every column that it reads. Threads that query at the
same time pass it back and forth so often that together they do a third of the work of one.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# After this a thread goes ahead all the same, so slow work holds up nobody for long.
URGENT_WAIT_S, OTHER_WAIT_S = 0.1, 0.3


class Turns:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.holder: int | None = None
        self.urgent_count = 0

    @contextmanager
    def take(self, *, is_urgent: bool) -> Iterator[None]:
        if connection.vendor == "sqlite":
            self.wait(is_urgent)
        try:
            yield
        finally:
            with self.changed:
                if self.holder == threading.get_ident():
                    self.holder = None
                    self.changed.notify_all()

    def wait(self, is_urgent: bool) -> None:
        with self.changed:
            self.urgent_count += is_urgent
            self.changed.wait_for(
                lambda: self.holder is None and (is_urgent or not self.urgent_count),
                URGENT_WAIT_S if is_urgent else OTHER_WAIT_S,
            )
            self.urgent_count -= is_urgent
            self.holder = threading.get_ident()


turns = Turns()
