"""A package's YAML files, read with errors that name the file and the key."""

import math
from pathlib import Path
from typing import Any

import yaml

from grader.source import unicode_encoding_of, unix_lines
from problems.definition import ProblemError

MAX_TEXT_BYTES = 1 << 20
MAX_YAML_DEPTH = 32


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(MAX_TEXT_BYTES + 1)
    if len(content) > MAX_TEXT_BYTES:
        raise ProblemError(f"{path.name} is larger than {MAX_TEXT_BYTES >> 20} MiB")
    try:
        return unix_lines(content.decode(unicode_encoding_of(content) or "utf-8"))
    except UnicodeError:
        raise ProblemError(f"{path.name} is not valid UTF-8; save it as UTF-8") from None


class Config:
    """A map in which a key that is null counts as absent."""

    def __init__(self, values: object, place: str) -> None:
        if not isinstance(values, dict | None):
            raise ProblemError(f"{place} must be a map of keys to values")
        self.values: dict[Any, Any] = {k: v for k, v in (values or {}).items() if v is not None}
        self.place = place

    @classmethod
    def read(cls, path: Path) -> "Config":
        if not path.is_file():
            return cls(None, path.name)
        text = read_text(path)
        try:
            depth = 0
            for event in yaml.parse(text, yaml.SafeLoader):
                depth += isinstance(event, yaml.CollectionStartEvent)
                depth -= isinstance(event, yaml.CollectionEndEvent)
                if depth > MAX_YAML_DEPTH:
                    raise ProblemError(f"{path.name} is nested more than {MAX_YAML_DEPTH} deep")
            return cls(yaml.safe_load(text), path.name)
        except (yaml.YAMLError, ValueError) as error:
            mark = getattr(error, "problem_mark", None)
            place = f"{path.name}, line {mark.line + 1}," if mark else path.name
            reason = getattr(error, "problem", None) or str(error).partition("\n")[0]
            raise ProblemError(f"{place} is not valid YAML: {reason}") from None

    def section(self, key: str) -> "Config":
        return Config(self.values.get(key), f"{self.place}: {key}")

    def text(self, key: str) -> str:
        return self.as_text(self.values.get(key, ""), key)

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of strings, or one string split into words."""
        value = self.values.get(key, [])
        if isinstance(value, list):
            return tuple(self.as_text(item, key) for item in value)
        return tuple(self.as_text(value, key).split())

    def as_text(self, value: object, key: str) -> str:
        if isinstance(value, dict | list):
            raise ProblemError(f"{self.place}: {key} must be plain text")
        return str(value).strip()

    def number(self, key: str, most: float) -> float | None:
        if key not in self.values:
            return None
        return positive_number(self.text(key), most, f"{self.place}: {key}")


def positive_number(text: str, most: float, place: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number <= most:
        raise ProblemError(f"{place} must be a number above 0 and at most {most:g}, not {text!r}")
    return number
