"""Runs a checker or an interactive grader that was written for DMOJ, as an ICPC validator.

The script is script.py, beside this file. Arguments: INPUT ANSWER FEEDBACK/ POINTS POSITION BATCH
"""

import json
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

ACCEPT, REJECT, FAILURE = 42, 43, 3
INFINITY = float("inf")


class WrongAnswer(BaseException):
    pass


class InteractiveGrader:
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

    def read(self) -> bytes:
        return self.present(sys.stdin.buffer.read())

    def readln(self, strip_newline: bool = True) -> bytes:
        line = self.present(sys.stdin.buffer.readline())
        return line.rstrip() if strip_newline else line

    def present(self, said: bytes) -> bytes:
        if not said:
            raise WrongAnswer("the output ends too early")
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
        print(utf8text(value), end="", flush=True)

    def writeln(self, value: object) -> None:
        print(utf8text(value), flush=True)

    def close(self) -> None:
        sys.stdout.close()


def load_script() -> dict[str, Any]:
    packages = ("dmoj", "dmoj.utils", "dmoj.graders")
    for name in (*packages, "dmoj.result", "dmoj.utils.unicode", "dmoj.graders.interactive"):
        sys.modules[name] = module = ModuleType(name)
        for each in (CheckerResult, utf8text, utf8bytes, InteractiveGrader, WrongAnswer):
            setattr(module, each.__name__, each)
    return runpy.run_path(str(Path(__file__).with_name("script.py")))


def outcome(given: bytes, answer: bytes, points: float, position: int, batch: int) -> Any:
    script = load_script()
    if "Grader" in script:
        case = SimpleNamespace(points=points, position=position, batch=batch)
        case.input_data, case.output_data = lambda: given, lambda: answer
        return script["Grader"]().interact(case, Interactor())
    arguments = json.loads(Path(__file__).with_name("arguments.json").read_text("utf-8"))
    known = {"judge_input": given, "point_value": points, "case_position": position, "batch": batch}
    # A script that reads one of these is refused, but any may name them.
    unknown = dict.fromkeys(("submission_source", "submission_language", "execution_time"))
    return script["check"](sys.stdin.buffer.read(), answer, **known, **unknown, **arguments)


def main() -> int:
    given, answer, feedback = map(Path, sys.argv[1:4])
    worth, position, batch = (*sys.argv[4:], "1", "0", "0")[:3]
    points = json.loads(worth)
    try:
        result = outcome(given.read_bytes(), answer.read_bytes(), points, int(position), int(batch))
    except (WrongAnswer, UnicodeDecodeError) as reason:
        result = CheckerResult(False, 0, str(reason))
    except Exception as error:
        (feedback / "judgemessage.txt").write_text(f"{type(error).__name__}: {error}", "utf-8")
        return FAILURE
    if not isinstance(result, CheckerResult):
        return ACCEPT if result else REJECT
    (feedback / "judgemessage.txt").write_text(str(utf8text(result.feedback or "")), "utf-8")
    # Only an accepted test can have points.
    is_accepted = result.passed or (points and result.points > 0)
    if is_accepted and points and result.points != points:
        (feedback / "score_multiplier.txt").write_text(str(result.points / points))
    return ACCEPT if is_accepted else REJECT


if __name__ == "__main__":
    sys.exit(main())
