"""What the commands that work on a problem with no site have in common."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from grader.sandbox.detect import detect_host
from grader.slot import Slot
from judge import config
from judge.cli.texts import printable
from problems.definition import Definition, OnProgress
from problems.packages.opening import Found, find_problems, only_one


@contextmanager
def local_slot(packages: Sequence[str]) -> Iterator[Slot]:
    private = [config.data_folder(), config.cache_folder(), *map(Path, packages)]
    host = detect_host(config.solutions_python(), private)
    with Slot(host, config.cache_folder() / "programs") as slot:
        yield slot


@contextmanager
def found_in(problems: str) -> Iterator[tuple[list[Found], Slot, Path]]:
    """The packages, a slot to run their programs in, and a folder for what those make."""
    with tempfile.TemporaryDirectory(prefix="cairn-") as folder:
        found = find_problems(problems, Path(folder))
        with local_slot([problems]) as slot:
            yield found, slot, Path(folder)


@contextmanager
def opened(problem: str) -> Iterator[tuple[Definition, Slot, Path]]:
    with found_in(problem) as (found, slot, workspace):
        yield only_one(found, problem).read(workspace), slot, workspace


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """On stderr, and only if that is a terminal."""
    console = Console(stderr=True)
    # A report that is being piped must not be drawn into the terminal along with the bar.
    with Progress(
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("")
        yield lambda doing, done, total: bar.update(
            task, description=escape(printable(doing)), completed=done, total=total
        )
