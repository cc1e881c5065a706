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
from judge.cli.texts import printable
from judge.infra import config
from problems import bundled
from problems.definition import Definition, OnProgress
from problems.packages import plain
from problems.packages.finder import Found, find_problems, is_package, only_one, path_and_choice

# How far above a folder of tests to look for its package, as from data/secret/group/.
MAX_FOLDERS_UP = 3


@contextmanager
def local_slot(packages: Sequence[str]) -> Iterator[Slot]:
    private = [
        config.data_folder(),
        config.cache_folder(),
        *(path_and_choice(x)[0] for x in packages),
    ]
    host = detect_host(config.solutions_python(), private, config.libraries_folder())
    with Slot(host, config.cache_folder() / "programs") as slot:
        yield slot


@contextmanager
def found_in(problems: str) -> Iterator[tuple[list[Found], Slot, Path]]:
    """Yields the packages, a slot to run their programs in, and a folder for what those make."""
    with tempfile.TemporaryDirectory(prefix="cairn-") as folder:
        found = find_problems(problems, Path(folder))
        for remark in remarks_on(problems, found):
            say(remark)
        with local_slot([problems]) as slot:
            yield found, slot, Path(folder)


def remarks_on(given: str, found: list[Found]) -> Iterator[str]:
    """Warnings that the problem which was found may not be the one that was meant."""
    path, first = Path(given), found[0]
    if first.boundary == bundled.LIBRARY and first.root != path:
        if path.is_dir() and plain.is_package(path):
            yield f"{given} is the bundled problem; for the tests in that folder, give ./{given}"
    elif first.is_plain and (whole := package_around(path.resolve())):
        yield f"only the tests are used, not the checker or limits of the package {whole}"


def package_around(folder: Path) -> Path | None:
    return next(filter(is_package, folder.parents[:MAX_FOLDERS_UP]), None)


def say(remark: str) -> None:
    print(f"cairn: {printable(remark)}", file=sys.stderr)


@contextmanager
def opened(problem: str) -> Iterator[tuple[Definition, Slot, Path]]:
    with found_in(problem) as (found, slot, workspace):
        yield only_one(found, problem).read(workspace), slot, workspace


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """Yields a callback that draws a progress bar on stderr, if that is a terminal."""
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
