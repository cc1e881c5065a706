"""A package's YAML files, read with errors that name the file and the key."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import yaml

from problems.definition import ProblemError
from problems.packages.limits import MAX_SCORE

MAX_YAML_DEPTH = 32
# Counted as if every alias were written out.
MAX_YAML_VALUES = 200_000
ON, OFF = ("true", "yes", "on", "1"), ("false", "no", "off", "0", "")
Choice = TypeVar("Choice", bound=str)


class TextLoader(yaml.SafeLoader):
    """Reads YAML scalars as text, guessing no types: `no` is Norwegian, and a title may be 1.10."""

    yaml_implicit_resolvers = {
        start: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for start, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def check_size(text: str, name: str) -> None:
    count, sizes = 0, {}
    # The anchor of each collection that is still open, and the count before it.
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, TextLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = count - before
        elif isinstance(event, yaml.AliasEvent) and any(event.anchor == x for x, _ in opened):
            raise ProblemError(f"{name}: *{event.anchor} is used inside what it stands for")
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MAX_YAML_DEPTH:
            raise ProblemError(f"{name} is nested more than {MAX_YAML_DEPTH} deep")
        if count > MAX_YAML_VALUES:
            raise ProblemError(f"{name} holds more than {MAX_YAML_VALUES} values")


def repeated_keys(text: str) -> Iterator[yaml.Node]:
    """The keys that a map repeats with another value, which would quietly replace the first.

    The text must be valid YAML.
    """
    nodes = [yaml.compose(text, TextLoader)]
    for node in nodes:
        if isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif isinstance(node, yaml.MappingNode):
            earlier: dict[str, yaml.Node] = {}
            for key, value in node.value:
                nodes.append(value)
                first = earlier.setdefault(str(key.value), value)
                is_repeated = first is not value and key.value != "<<"
                if is_repeated and yaml.serialize(first) != yaml.serialize(value):
                    yield key


class Config:
    """A map of settings, whose getters check each value. A key that is null counts as absent."""

    def __init__(self, values: object, place: str) -> None:
        if not isinstance(values, dict | None):
            raise ProblemError(f"{place} must be a map of keys to values")
        self.values: dict[Any, Any] = {k: v for k, v in (values or {}).items() if v is not None}
        self.place = place

    @classmethod
    def parse(cls, text: str, name: str, loader: type[yaml.SafeLoader] = TextLoader) -> "Config":
        try:
            check_size(text, name)
            return cls(yaml.load(text, loader), name)
        except (yaml.YAMLError, ValueError) as error:
            mark = getattr(error, "problem_mark", None)
            place = f"{name}, line {mark.line + 1}," if mark else name
            reason = getattr(error, "problem", None) or str(error).partition("\n")[0]
            raise ProblemError(f"{place} is not valid YAML: {reason}") from None

    def section(self, key: str) -> "Config":
        return Config(self.values.get(key), f"{self.place}: {key}")

    def sections(self, key: str) -> list["Config"]:
        items = self.values.get(key, [])
        if not isinstance(items, list):
            raise ProblemError(f"{self.place}: {key} must be a list")
        places = (f"{self.place}: {key}, item {number}" for number in itertools.count(1))
        return list(map(Config, items, places))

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
        return str(value).replace("\0", "").encode(errors="replace").decode().strip()

    def flag(self, key: str) -> bool:
        if (text := self.text(key).lower()) not in ON + OFF:
            raise ProblemError(f"{self.place}: {key} must be true or false, not {text[:40]!r}")
        return text in ON

    def choice(self, key: str, choices: Sequence[Choice], default: str = "") -> Choice:
        for choice in choices:
            if choice == (self.text(key) or default):
                return choice
        raise ProblemError(f"{self.place}: {key} must be one of {', '.join(choices)}")

    def number(self, key: str, most: float) -> float | None:
        if key not in self.values:
            return None
        return positive_number(self.text(key), most, f"{self.place}: {key}")


def score_in(text: str, place: str) -> float:
    try:
        if 0 <= float(text) <= MAX_SCORE:
            return float(text)
    except ValueError:
        pass
    raise ProblemError(f"{place} must be a number from 0 to {MAX_SCORE:g}, not {text!r}")


def positive_number(text: str, most: float, place: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number <= most:
        raise ProblemError(f"{place} must be a number above 0 and at most {most:g}, not {text!r}")
    return number
