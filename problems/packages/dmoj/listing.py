"""The cases that init.yml lists, or that its patterns find among the files."""

import itertools
import json
import subprocess
import sys
from dataclasses import dataclass

from problems.definition import ProblemError
from problems.packages.config import Config, score_in
from problems.packages.limits import MAX_TESTS

NUMBERS = r".*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$"
USUAL_PATTERNS = {"in": rf"^(?=.*?\.in|in){NUMBERS}", "out": rf"^(?=.*?\.out|out){NUMBERS}"}
MATCHING_S = 10
# A pattern can take for ever, and only a process can be stopped.
MATCHER = """import json, re, sys
pattern, names = json.load(sys.stdin)
matches = map(re.compile(pattern, re.IGNORECASE).match, names)
json.dump([[each.string, each.groupdict()] for each in matches if each], sys.stdout)
"""


@dataclass(frozen=True)
class Item:
    """A case by itself, or a batch. Each case has the keys that it inherits."""

    cases: list[Config]
    points: float
    is_batch: bool
    # Batches, counted from 1.
    dependencies: tuple[str, ...]


def items_of(config: Config, file_names: list[str]) -> list[Item]:
    if not isinstance(config.values.get("test_cases"), list):
        listed = matched(config, file_names)
        config = Config(config.values | {"test_cases": listed}, config.place)
    items, count = [], 0
    for own in config.sections("test_cases"):
        entry, is_batch = inheriting(config, own), "batched" in own.values
        cases = [inheriting(entry, each) for each in own.sections("batched")]
        if any("batched" in each.values for each in own.sections("batched")):
            raise ProblemError(f"{own.place}: a batch within a batch is not supported")
        if is_batch and not cases:
            raise ProblemError(f"{own.place}: the batch has no cases")
        if (count := count + (len(cases) or 1)) > MAX_TESTS:
            raise ProblemError(f"the package has more than {MAX_TESTS} tests")
        points = score_in(entry.text("points") or "1", f"{own.place}: points")
        items.append(Item(cases or [entry], points, is_batch, own.texts("dependencies")))
    if not items:
        raise ProblemError("the package has no tests: test_cases lists none, and matches no file")
    return items


def inheriting(parent: Config, child: Config) -> Config:
    """Every map that a case comes from passes through here."""
    for key in (*parent.values, *child.values):
        if str(key).endswith("+"):
            raise ProblemError(f"{child.place}: a key computed by Python ({key}) is not supported")
    return Config(parent.values | child.values, child.place)


def matched(config: Config, file_names: list[str]) -> list[dict[str, object]]:
    stated = config.section("test_cases")
    found: dict[tuple[int, bool], dict[int, dict[str, str]]] = {}
    for key, usual in USUAL_PATTERNS.items():
        pattern = stated.text(f"{key}put_format") or usual
        for name, groups in matches(pattern, file_names, f"{stated.place}: {key}put_format"):
            case, batch = groups.get("case") or "", groups.get("batch") or ""
            if not (case.isdecimal() and (batch or case).isdecimal()):
                raise ProblemError(f"{stated.place}: {key}put_format gives {name} no case number")
            files = found.setdefault((int(batch or case), bool(batch)), {}).setdefault(
                int(case), {}
            )
            if files.setdefault(key, name) != name:
                raise ProblemError(f"{name} and {files[key]} have the same case number")
    every = [files for cases in found.values() for files in cases.values()]
    if any(len(files) == 2 for files in every):
        for [name] in (files.values() for files in every if len(files) == 1):
            raise ProblemError(f"{name} has no input or output file to go with it")
    worths = itertools.chain(stated.texts("case_points"), itertools.repeat(None))
    listed: list[dict[str, object]] = []
    for (_, is_batch), cases in sorted(found.items()):
        ordered = [files for _, files in sorted(cases.items())]
        listed.append(
            {"points": next(worths), **({"batched": ordered} if is_batch else ordered[0])}
        )
    return listed


def matches(pattern: str, names: list[str], place: str) -> list[tuple[str, dict[str, str | None]]]:
    try:
        ran = subprocess.run(
            [sys.executable, "-I", "-S", "-c", MATCHER],
            input=json.dumps([pattern, names]),
            capture_output=True,
            text=True,
            timeout=MATCHING_S,
        )
    except subprocess.TimeoutExpired:
        raise ProblemError(f"{place} takes over {MATCHING_S} s to match the files") from None
    if ran.returncode:
        reason = ran.stderr.strip().rpartition(": ")[2]
        raise ProblemError(f"{place} is not a valid regular expression: {reason}")
    return [(name, groups) for name, groups in json.loads(ran.stdout)]
