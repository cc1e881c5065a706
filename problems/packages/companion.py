"""Makes a package from the message that the browser extension Competitive Companion sends."""

import json
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from anyascii import anyascii

from problems.definition import ProblemError
from problems.packages.limits import MAX_TESTS, MAX_TIME_LIMIT_S

MAX_NAME_CHARACTERS = 200
MAX_SLUG_CHARACTERS = 60
# The message does not say how near a decimal has to be. This is what most statements ask.
TOLERANCE = "1e-6"
DECIMAL = re.compile(r"(?<!\S)-?\d+\.\d+(?!\S)")
PLAIN_NAME = re.compile(r"\w[\w.-]{0,99}", re.ASCII)

Files = dict[str, bytes]


def value_in(message: object, key: str, kind: Any, words: str) -> Any:
    value = message.get(key) if isinstance(message, dict) else None
    if not isinstance(value, kind):
        raise ProblemError(f"its {key} must be {words}")
    return value


def number_in(message: object, key: str, most: float) -> float:
    if not 0 < (number := float(value_in(message, key, int | float, "a number"))) <= most:
        raise ProblemError(f"its {key} must be above 0, and at most {most:.0f}")
    return number


def package_for(body: bytes) -> tuple[str, Files, list[str]]:
    """The problem's name, its package's files, and what had to be assumed."""
    try:
        message = json.loads(body, parse_int=float)
    except (ValueError, RecursionError):
        raise ProblemError("it is not JSON") from None
    name = " ".join(value_in(message, "name", str, "text").split())[:MAX_NAME_CHARACTERS]
    tests = value_in(message, "tests", list, "a list")
    if message.get("interactive"):
        raise ProblemError(f"{name} is interactive, so its samples cannot be run")
    if not 0 < len(tests) <= MAX_TESTS:
        raise ProblemError(f"{name} has {'too many' if tests else 'no'} samples")
    texts = {
        f"data/sample/{at:0{len(str(len(tests)))}}.{ending}": value_in(test, key, str, "text")
        for at, test in enumerate(tests, 1)
        for key, ending in (("input", "in"), ("output", "ans"))
    }
    limits = {
        "time_limit": round(number_in(message, "timeLimit", MAX_TIME_LIMIT_S * 1000) / 1000, 3),
        "memory": max(1, round(number_in(message, "memoryLimit", 1 << 20))),
    }
    url = " ".join(str(message.get("url") or "").split())
    config = {"problem_format_version": "2025-09", "name": name or "Problem", "limits": limits}
    texts["problem.yaml"] = yaml.safe_dump(config, allow_unicode=True, sort_keys=False)
    texts["cairn.yaml"] = yaml.safe_dump({"only_samples": True, **dict(named_files(message))})
    texts["statement/problem.en.md"] = f"The statement is at <{url}>.\n" if url else f"{name}\n"
    assumed = []
    if any(DECIMAL.search(each["output"]) for each in tests):
        arguments = {"output_validator_args": ["float_tolerance", TOLERANCE]}
        texts["data/sample/test_group.yaml"] = yaml.safe_dump(arguments)
        assumed.append(f"decimals are compared within {TOLERANCE}; see data/sample/test_group.yaml")
    return name, {path: text.encode(errors="replace") for path, text in texts.items()}, assumed


def named_files(message: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for side in ("input", "output"):
        given = message.get(side)
        if isinstance(given, dict) and given.get("type") == "file":
            if not PLAIN_NAME.fullmatch(name := value_in(given, "fileName", str, "text")):
                raise ProblemError(f"its {side} file must have a plain name")
            yield f"{side}_file", name


def save(name: str, files: Files, into: Path) -> Path:
    """Overwrites nothing: if another problem has the folder, this one gets a number."""
    words = re.findall(r"[a-z0-9]+", anyascii(name).lower())
    stem = "-".join(words)[:MAX_SLUG_CHARACTERS].strip("-") or "problem"
    for number in count(1):
        folder = into / (f"{stem}-{number}" if number > 1 else stem)
        if not folder.exists() and not folder.is_symlink():
            break
        if all((folder / x).is_file() and (folder / x).read_bytes() == files[x] for x in files):
            return folder
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder
