"""Lets a program that has other conventions serve as an ICPC validator. Needs Python 3.11.

bridge.json, beside this file, says which programs there are and how each is called.
"""

import importlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ACCEPT, REJECT, FAILURE = 42, 43, 1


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
    checker = importlib.import_module("checkers").comparison_named(kind, flags)
    with output.open("rb") as given, answer.open("rb") as wanted:
        return ACCEPT if checker.accepts(given, wanted) else REJECT


def ask(
    program: dict[str, Any],
    is_interactive: bool,
    flags: list[str],
    files: dict[str, str],
    may_award: bool,
) -> int:
    protocols, feedback = importlib.import_module("protocols"), Path(files["feedback"])
    protocol = protocols.Protocol(program["protocol"])
    arguments = protocols.arguments_for(protocol, is_interactive, flags, files)
    ran = call(program, *arguments, stdout=None if is_interactive else subprocess.PIPE)
    (feedback / "judgemessage.txt").write_bytes(ran.stderr)
    said = ((each or b"").decode(errors="replace") for each in (ran.stdout, ran.stderr))
    try:
        opinion = protocols.opinion_of(protocol, ran.returncode, *said)
    except protocols.BrokenProtocol:
        return FAILURE
    if not opinion.accepts(may_award):
        return REJECT
    if opinion.points is not None:
        (feedback / "score.txt").write_text(str(opinion.points))
    elif opinion.share != 1:
        (feedback / "score_multiplier.txt").write_text(str(opinion.share))
    return ACCEPT


def check(settings: dict[str, Any], arguments: list[str], output: Path) -> int:
    paths = (str(Path(each).resolve()) for each in arguments[:3])
    files = dict(zip(("input", "answer", "feedback"), paths, strict=True), output=str(output))
    flags, programs, status = arguments[3:], settings["programs"], ACCEPT
    if settings["kind"] == "interactive":
        interactor, *programs = programs
        output.touch()
        # With a checker after it, the flags are that one's.
        status = ask(interactor, True, [] if programs else flags, files, settings["may_award"])
    else:
        output.write_bytes(sys.stdin.buffer.read())
        if not programs:
            return compare(settings["kind"], Path(files["answer"]), output, flags)
    if programs and status == ACCEPT:
        status = ask(programs[0], False, flags, files, settings["may_award"])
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
