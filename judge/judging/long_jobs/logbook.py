"""Keeps the results of a long job's steps, so that any worker can go on where the last one was."""

import io
import logging
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from operator import sub
from pathlib import Path
from typing import Any

from pydantic_core import PydanticSerializationError

from grader.sandbox.streams import emptied
from grader.slot import Slot
from judge.judging.long_jobs import checkpoints
from judge.judging.long_jobs.calls import Call, Return
from judge.judging.long_jobs.slicer import Slicer, WriteProgress
from judge.judging.models import Job

logger = logging.getLogger(__name__)

# A job keeps no more results once it has stored this much.
MAX_AUTHORS_BYTES, MAX_LEARNERS_BYTES = 4 << 30, 64 << 20


class Logbook(Slicer):
    """A slot's `steps` during one claim of a job. Each step is a piece of the job's work.

    Its clocks move only with steps, and by what each first took. So work that goes by a time budget
    chooses as it did before, and pays nothing for having been paused.
    """

    def __init__(
        self, job: Job, slot: Slot, write: WriteProgress, max_bytes: int, workspace: Path
    ) -> None:
        super().__init__(job, slot, write)
        self.max_bytes, self.workspace = max_bytes, workspace
        rows = list(checkpoints.of(job))
        self.known = {key: row for row in rows for key in row.costs}
        self.kept_bytes, self.is_keeping = sum(row.size for row in rows), True
        # The same call may be meant to be made again, as when a program is timed.
        self.times_made: Counter[str] = Counter()
        self.cpu_s = self.wall_s = 0.0
        self.last_clocks = slot.clocks()
        self.reader, self.writer = checkpoints.Reader(), checkpoints.Writer(job)

    def clocks(self) -> tuple[float, float]:
        return self.cpu_s, self.wall_s

    def report(self, doing: str, done: int, total: int) -> None:
        # While it catches up, the page goes on showing how far it has been.
        if self.ends_at or not self.known:
            super().report(doing, done, total)

    def take(
        self, function: Callable[..., Any], given: tuple[Any, ...], named: dict[str, Any]
    ) -> Any:
        call = Call(function, given, named)
        self.times_made[call.digest] += 1
        key = f"{call.digest}-{self.times_made[call.digest]}"
        if returned := self.recall(key, call):
            cost = self.known[key].costs[key]
        else:
            # A step that raised has left nothing, and a slice with nothing would come round again.
            if self.ends_at is None or (self.is_keeping and self.writer.row.costs):
                self.before_piece()
            returned = self.make(call)
            if self.is_keeping:
                self.keep(key, call, returned)
            self.writer.row.costs[key] = cost = [*map(sub, self.slot.clocks(), self.last_clocks)]
        self.cpu_s, self.wall_s = self.cpu_s + cost[0], self.wall_s + cost[1]
        self.last_clocks = self.slot.clocks()
        return returned.unwrap()

    def make(self, call: Call) -> Return:
        self.slot.steps = None
        try:
            return call.make(self.slot)
        finally:
            self.slot.steps = self

    def keep(self, key: str, call: Call, returned: Return) -> None:
        if self.kept_bytes + self.writer.size > self.max_bytes:
            return self.stop_keeping("its results are too large")
        try:
            self.writer.add(key, [io.BytesIO(call.dump(returned)), *call.streams])
        # JSON has no way to write half of a surrogate pair, which a program may have printed.
        except PydanticSerializationError as error:
            self.stop_keeping(error)

    def stop_keeping(self, reason: object) -> None:
        """A step that is made again may give another result, so the job might never get past it."""
        logger.warning("%s: runs to its end without a pause, as %s", self.job, reason)
        self.is_keeping = False

    def recall(self, key: str, call: Call) -> Return | None:
        if (row := self.known.get(key)) is None:
            return None
        try:
            self.reader.copy(row, key, [dumped := io.BytesIO(), *call.streams])
            return call.load(dumped.getvalue())
        except (*checkpoints.UNREADABLE, ValueError):
            self.known = {other: each for other, each in self.known.items() if each is not row}
            for stream in call.streams:
                emptied(stream)
            return None

    def end_slice(self, store: Callable[[], object] = lambda: None) -> None:
        if self.writer.row.costs:
            full, self.writer = self.writer, checkpoints.Writer(self.job)
            try:
                store = full.finished().save
            except OSError as error:
                return self.stop_keeping(f"a slice cannot be stored: {error}")
            self.kept_bytes += full.row.size
        super().end_slice(store)
        self.last_clocks = self.slot.clocks()

    def forget(self) -> None:
        """Drops the steps so far. Call it once what they led to has been stored."""
        self.close()
        if self.kept_bytes:
            checkpoints.delete(self.job)
        self.known, self.kept_bytes, self.is_keeping = {}, 0, True
        self.times_made.clear()
        self.writer = checkpoints.Writer(self.job)

    def close(self) -> None:
        self.reader.close()
        self.writer.close()


@contextmanager
def in_slices(
    job: Job,
    slot: Slot,
    write: WriteProgress = lambda *_: None,
    max_bytes: int = MAX_LEARNERS_BYTES,
) -> Iterator[Logbook]:
    """Any step in the block may raise Paused. The whole block runs again at the next claim."""
    # Before any more are made, or starting and cancelling jobs could fill the disk.
    if checkpoints.abandoned().exists():
        with suppress(OSError):
            checkpoints.delete_abandoned()
    with tempfile.TemporaryDirectory(prefix=f"cairn-{job.kind}-") as folder:
        slot.steps = book = Logbook(job, slot, write, max_bytes, Path(folder))
        try:
            yield book
            book.forget()
        finally:
            slot.steps = None
            book.close()
