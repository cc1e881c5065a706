"""The cost of a test under ioi/isolate, where that is installed."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.sandbox.interpreter import Interpreter
from grader.tasks import Test

ISOLATE = shutil.which("isolate")
BOX = "--box-id=99"


@contextmanager
def box(interpreter: Interpreter, python: Path, source: str) -> Iterator[Callable[[Test], None]]:
    """Yields a function that runs and checks one test. The box is made only once."""
    assert ISOLATE
    command = [ISOLATE, BOX]
    folder = subprocess.check_output([*command, "--init"], text=True).strip()
    Path(folder, "box/solution.py").write_text(source)
    home = Path(interpreter.executable).resolve().parents[1]
    options = [
        f"--dir=/bare={python.parents[1]}",
        f"--dir={home}",
        "--time=10",
        "--env=LANG=C.UTF-8",
    ]

    def run(test: Test) -> None:
        with test.input.open("rb") as stdin:
            output = subprocess.check_output(
                [*command, *options, "--silent", "--run", "--", "/bare/bin/python", "solution.py"],
                stdin=stdin,
            )
        assert output.split() == test.answer.read_bytes().split()

    try:
        yield run
    finally:
        subprocess.run([*command, "--cleanup"], check=True)
