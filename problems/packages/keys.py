"""What Cairn makes of each key of a format.

A key is honoured, harmless (known not to affect grading) or unsupported, which refuses the package.
Any other becomes a doubt, which stops grading, verifying and publishing.
"""

import difflib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from problems.definition import ProblemError
from problems.packages.config import OFF


@dataclass(frozen=True)
class Keys:
    """The keys that one map in a package's settings may have."""

    # Both are lists of keys, separated by spaces. What is under such a key is not looked into.
    honoured: str = ""
    harmless: str = ""
    # Keys that refuse the package, each with the feature that it asks for.
    unsupported: Mapping[str, str] = field(default_factory=dict)
    # Honoured keys whose value is a map with keys of its own, or a list of such maps.
    nested: Mapping[str, "Keys"] = field(default_factory=dict)
    # The keys of the inner maps whose names the package chooses, such as one for each test.
    each: "Keys | None" = None

    def doubts(self, values: object, place: str) -> Iterator[str]:
        if isinstance(values, list):
            for item in values:
                yield from self.doubts(item, place)
        if not isinstance(values, dict):
            return
        known = [*self.honoured.split(), *self.harmless.split(), *self.unsupported, *self.nested]
        for key, value in values.items():
            is_own_name = key not in known and isinstance(value, dict | None)
            if inner := self.nested.get(key, self.each if is_own_name else None):
                yield from inner.doubts(value, f"{place}: {key}")
            elif key in self.unsupported and is_switched_on(value):
                raise ProblemError(f"{place}: {self.unsupported[key]} ({key}) is not supported")
            elif key not in known and value is not None:
                yield unknown(place, str(key), known)


def is_switched_on(value: object) -> bool:
    return bool(value) and not (isinstance(value, str) and value.lower() in OFF)


def unknown(place: str, word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word[:100], known, n=1, cutoff=0.75)
    advice = f"did you mean {close[0]}?" if close else "remove it if it does not"
    return f"{place}: {word[:100]} is not known to Cairn, and may affect grading; {advice}"
