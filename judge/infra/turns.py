"""Lets the threads of a web process use SQLite one after another.

Python's sqlite3 lets go of the interpreter at every column that it reads. Threads that query at the
same time pass it back and forth so often that together they do a third of the work of one.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from django.db import connection


class Rank(IntEnum):
    """Who gets the next turn, lowest first.

    A live update comes last, as one that has waited replaces several.
    """

    READING = 0
    WRITING = 1
    LIVE_UPDATE = 2


# After this a thread goes ahead all the same, so slow work holds up nobody for long.
MAX_WAIT_S = {Rank.READING: 0.1, Rank.WRITING: 0.1, Rank.LIVE_UPDATE: 0.15}


class Turns:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.holder: int | None = None
        self.waiting: Counter[Rank] = Counter()

    @contextmanager
    def take(self, rank: Rank) -> Iterator[None]:
        if connection.vendor == "sqlite":
            self.wait(rank)
        try:
            yield
        finally:
            with self.changed:
                if self.holder == threading.get_ident():
                    self.holder = None
                    self.changed.notify_all()

    def wait(self, rank: Rank) -> None:
        with self.changed:
            self.waiting[rank] += 1
            self.changed.wait_for(
                lambda: self.holder is None and rank == min(+self.waiting), MAX_WAIT_S[rank]
            )
            self.waiting[rank] -= 1
            self.holder = threading.get_ident()


turns = Turns()
