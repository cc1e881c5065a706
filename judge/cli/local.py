"""What the commands that work on a problem with no site have in common."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from grader.sandbox.detect import detect_host
from grader.slot import Slot
from judge import config
from problems.definition import Definition, OnProgress
from problems.packages.opening import open_problem


@contextmanager
def opened(problem: str) -> Iterator[tuple[Definition, Slot, Path]]:
    """The problem, a slot to run its programs in, and a folder for what they make."""
    with tempfile.TemporaryDirectory(prefix="cairn-") as folder:
        workspace = Path(folder)
        definition = open_problem(problem, workspace)
        private = [config.data_folder(), config.cache_folder(), Path(problem)]
        host = detect_host(config.solutions_python(), private)
        with Slot(host, config.cache_folder() / "programs") as slot:
            yield definition, slot, workspace


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """On stderr, and only if that is a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("")
        yield lambda doing, done, total: bar.update(
            task, description=escape(printable(doing)), completed=done, total=total
        )


def printable(text: str) -> str:
    """A program's output must not be able to drive the terminal."""
    return "".join(
        each if each.isprintable() or each == "\t" else ascii(each)[1:-1] for each in text
    )
