"""Runs a checker or an interactive grader that was written for DMOJ, as an ICPC validator.

Arguments: INPUT ANSWER FEEDBACK/ POINTS POSITION BATCH CHECKER. The last is a place in the list
in checkers.json, beside this file, which names scripts and stock checkers with their arguments.
"""

import functools
import json
import os
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

HERE = Path(__file__).resolve().parent
ACCEPT, REJECT, FAILURE = 42, 43, 3
INFINITY = float("inf")
# A script that reads one of these is refused, but any may name them.
UNKNOWN = ("submission_source", "submission_language", "execution_time", "problem_id", "result")
MODULES = "dmoj dmoj.result dmoj.utils dmoj.utils.unicode dmoj.graders dmoj.graders.interactive"


class WrongAnswer(BaseException):
    pass


class OutputEnded(OSError):
    """Scripts catch it as an IOError."""


class InteractiveGrader:
    def __init__(self, *_: object) -> None:
        pass


class CheckerResult:
    def __init__(
        self, passed: bool, points: float, feedback: object = "", extended_feedback: object = ""
    ) -> None:
        self.passed = passed
        self.points = points
        self.feedback = feedback or extended_feedback


def utf8text(value: Any, errors: str = "strict") -> Any:
    return value.decode(errors=errors) if isinstance(value, bytes) else value


def utf8bytes(value: Any) -> Any:
    return value.encode() if isinstance(value, str) else value


class Interactor:
    def __init__(self) -> None:
        self.tokens: list[bytes] = []
        # Whatever else the script prints is not for the solution.
        self.pipe, sys.stdout = sys.stdout, sys.stderr

    def read(self) -> bytes:
        return self.present(sys.stdin.buffer.read())

    def readln(self, strip_newline: bool = True) -> bytes:
        line = self.present(sys.stdin.buffer.readline())
        return line.rstrip() if strip_newline else line

    def present(self, said: bytes) -> bytes:
        if not said:
            raise OutputEnded("the output ends too early")
        return said

    def readtoken(self, delim: object = None) -> bytes:
        while not self.tokens:
            self.tokens = self.readln().split(utf8bytes(delim))[::-1]
        return self.tokens.pop()

    def readint(self, lo: float = -INFINITY, hi: float = INFINITY, delim: object = None) -> float:
        return self.number(int, lo, hi, delim)

    def readfloat(self, lo: float = -INFINITY, hi: float = INFINITY, delim: object = None) -> float:
        return self.number(float, lo, hi, delim)

    def number(self, kind: Callable[[bytes], float], lo: float, hi: float, delim: object) -> float:
        token = self.readtoken(delim)
        try:
            if lo <= (value := kind(token)) <= hi:
                return value
        except ValueError:
            pass
        raise WrongAnswer(f"{token[:40]!r} is not a number from {lo} to {hi}")

    def write(self, value: object) -> None:
        print(utf8text(value), end="", file=self.pipe, flush=True)

    def writeln(self, value: object) -> None:
        print(utf8text(value), file=self.pipe, flush=True)

    def close(self) -> None:
        self.pipe.flush()
        # Closing sys.stdout would leave its descriptor open.
        os.dup2(sys.stderr.fileno(), self.pipe.fileno())


def run_stock(
    compare: Callable[..., Any],
    implied: dict[str, str],
    /,
    process_output: Any,
    judge_output: Any,
    point_value: float = 1,
    **options: object,
) -> Any:
    said = compare(utf8bytes(process_output), utf8bytes(judge_output), **options | implied)
    return CheckerResult(said[0], said[1] * point_value) if isinstance(said, tuple) else said


def add_module(name: str, **members: object) -> None:
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(members)
    if "." in name:
        parent, own = name.rsplit(".", 1)
        setattr(sys.modules[parent], own, module)


def add_modules() -> None:
    members = (CheckerResult, utf8text, utf8bytes, InteractiveGrader, Interactor, WrongAnswer)
    for name in (*MODULES.split(), "dmoj.checkers"):
        add_module(name, **{each.__name__: each for each in members})
    for name, stock in runpy.run_path(str(HERE / "stock.py"))["CHECKERS"].items():
        add_module(f"dmoj.checkers.{name}", check=functools.partial(run_stock, *stock))


def outcome(checker: dict[str, Any], case: SimpleNamespace) -> Any:
    add_modules()
    interactor = Interactor()
    if stock := sys.modules.get(f"dmoj.checkers.{checker['name']}"):
        script = vars(stock)
    else:
        script = runpy.run_path(str(HERE / checker["name"]))
    if checker["is_interactive"]:
        return script["Grader"](None, None, None, None).interact(case, interactor)
    known = {
        "judge_input": case.input_data(),
        "point_value": case.points,
        "case_position": case.position,
        "batch": case.batch,
        "binary_data": case.has_binary_data,
        "case": case,
    }
    arguments = checker["arguments"] | known | dict.fromkeys(UNKNOWN)
    return script["check"](sys.stdin.buffer.read(), case.output_data(), **arguments)


def main() -> int:
    given, answer, feedback = map(Path, sys.argv[1:4])
    # A test that was added later has none of these.
    told = [*map(json.loads, sys.argv[4:8])]
    points, position, batch, place = told + [1, 0, 0, 0][len(told) :]
    checker = json.loads((HERE / "checkers.json").read_text("utf-8"))[place]
    case = SimpleNamespace(points=points, position=position, batch=batch)
    case.input_data, case.output_data = given.read_bytes, answer.read_bytes
    case.has_binary_data = checker["is_binary"]
    try:
        result = outcome(checker, case)
    except (WrongAnswer, OutputEnded, UnicodeDecodeError) as reason:
        result = CheckerResult(False, 0, str(reason))
    except Exception as error:
        (feedback / "judgemessage.txt").write_text(f"{type(error).__name__}: {error}", "utf-8")
        return FAILURE
    if not isinstance(result, CheckerResult):
        return ACCEPT if result else REJECT
    (feedback / "judgemessage.txt").write_text(str(utf8text(result.feedback or "")), "utf-8")
    if points and result.points != (points if result.passed else 0):
        name = "score_multiplier.txt" if result.passed else "consolation.txt"
        (feedback / name).write_text(str(result.points / points))
    return ACCEPT if result.passed else REJECT


if __name__ == "__main__":
    sys.exit(main())
