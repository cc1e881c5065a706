"""Lets a program that has other conventions serve as an ICPC validator. Needs Python 3.11.

bridge.json, beside this file, says which programs there are and how each is called.
"""

import importlib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ACCEPT, REJECT, FAILURE = 42, 43, 1
TESTLIB_POINTS = 7
REJECTING = {"testlib": (1, 2, 4, 8), "plain": (1,)}


def call(program: dict[str, Any], *arguments: object, **options: Any) -> Any:
    *interpreter, path = program["command"]
    folder = (HERE / path).parent
    command = [*interpreter, str(HERE / path), *map(str, arguments)]
    return subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, **options)


def validate(settings: dict[str, Any], flags: list[str]) -> int:
    ran = call(settings["programs"][0], *flags)
    sys.stderr.buffer.write(ran.stderr)
    return ACCEPT if ran.returncode in (0, ACCEPT) else REJECT


def read_by_spec(settings: dict[str, Any]) -> int:
    ran = call(settings["programs"][0], stdout=subprocess.PIPE)
    record = json.loads(ran.stdout.splitlines()[0])
    fault = record.get("error", record.get("message"))
    print(fault, file=sys.stderr)
    return REJECT if fault else ACCEPT


def compare(kind: str, answer: Path, output: Path, flags: list[str]) -> int:
    checkers = importlib.import_module("checkers")
    if kind == "by_line":
        checker = checkers.ByLineChecker(checkers.TokenChecker.from_flags(flags))
    else:
        checker = checkers.LineSetChecker() if kind == "lines" else checkers.TokenSetChecker()
    with output.open("rb") as given, answer.open("rb") as wanted:
        return ACCEPT if checker.accepts(given, wanted) else REJECT


def ruling(program: dict[str, Any], ran: Any, feedback: Path, may_award: bool) -> int:
    (feedback / "judgemessage.txt").write_bytes(ran.stderr)
    points = re.search(rb"\bpoints (\S+)", ran.stderr)
    if (program["protocol"], ran.returncode) == ("testlib", TESTLIB_POINTS) and points:
        if not (may_award and float(points[1]) > 0):
            return REJECT
        (feedback / "score.txt").write_bytes(points[1])
        return ACCEPT
    if ran.returncode in REJECTING[program["protocol"]]:
        return REJECT
    return FAILURE if ran.returncode else ACCEPT


def check(settings: dict[str, Any], arguments: list[str], output: Path) -> int:
    given, answer, feedback = (Path(each).resolve() for each in arguments[:3])
    flags, programs, status = arguments[3:], settings["programs"], ACCEPT
    if settings["kind"] == "interactive":
        interactor, *programs = programs
        output.touch()
        result = [output] if interactor["protocol"] == "testlib" else []
        ran = call(interactor, given, *result, answer, *flags)
        status = ruling(interactor, ran, feedback, settings["may_award"])
    else:
        output.write_bytes(sys.stdin.buffer.read())
        if not programs:
            return compare(settings["kind"], answer, output, flags)
    if programs and status == ACCEPT:
        ran = call(programs[0], given, output, answer, *flags, stdout=subprocess.DEVNULL)
        status = ruling(programs[0], ran, feedback, settings["may_award"])
    return status


def main() -> int:
    settings = json.loads((HERE / "bridge.json").read_text("utf-8"))
    if settings["kind"] == "validator":
        return validate(settings, sys.argv[1:])
    if settings["kind"] == "spec":
        return read_by_spec(settings)
    with tempfile.TemporaryDirectory() as folder:
        return check(settings, sys.argv[1:], Path(folder, "output"))


if __name__ == "__main__":
    sys.exit(main())
