"""Turns values into JSON and back, as they cross between a test file and the solution.

Plain values are copied. A list, dict or set is kept in step with its copy. Any other object stays
where it is, and the other side gets a handle. On the test's side, all that is decoded is untrusted:
it can become only a plain value, a handle, an exception, or something that the test handed over.
"""

from __future__ import annotations

import builtins
import collections
import sys
from importlib import import_module
from operator import is_
from typing import Any

MAX_PLAIN_INTEGER = 1 << 62
# Containers are compared with their last state at every message. So more items than the first
# number stay in step only until as many as the second have been compared.
MAX_SHARED_ITEMS, MAX_COMPARED_ITEMS = 5000, 3_000_000
CONTAINERS: dict[str, Any] = {
    each.__name__: each
    for each in (
        *(list, dict, set, bytearray, collections.deque),
        *(collections.OrderedDict, collections.Counter, collections.defaultdict),
    )
}
# These types cross as themselves. Calling one can do nothing but make a value.
TYPES: dict[str, Any] = CONTAINERS | {
    each.__name__: each
    for each in (bool, int, float, complex, str, bytes, tuple, frozenset, range, object, type(None))
}
CONSTANTS = {"NotImplemented": NotImplemented, "Ellipsis": Ellipsis}
DAY, TIME = "year month day", "hour minute second microsecond tzinfo"
# Values that are made again from these attributes.
BUILT_FROM = {
    "builtins.complex": "real imag",
    "builtins.range": "start stop step",
    "builtins.slice": "start stop step",
    "fractions.Fraction": "numerator denominator",
    "datetime.date": DAY,
    "datetime.time": TIME,
    "datetime.datetime": f"{DAY} {TIME}",
    "datetime.timedelta": "days seconds microseconds",
}
OTHER_VALUES = {"decimal.Decimal", "datetime.timezone", "builtins.tuple", "builtins.frozenset"}
VIEWS: dict[type, str] = {type({}.keys()): "keys", type({}.items()): "items"}
# An exception of one of these modules is the same class on both sides.
SHARED_EXCEPTIONS = "builtins dataclasses decimal io json.decoder queue re statistics"


def name_of(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


def contents_of(container: Any) -> list[Any]:
    if isinstance(container, dict):
        return [part for pair in container.items() for part in pair]
    return list(container)


def fill(container: Any, contents: list[Any]) -> None:
    container.clear()
    if isinstance(container, dict):
        for at in range(0, len(contents), 2):
            container[contents[at]] = contents[at + 1]
    elif isinstance(container, set):
        container.update(contents)
    else:
        container.extend(contents)


def is_flat(items: list[Any]) -> bool:
    kinds = set(map(type, items))
    if kinds == {int}:
        return bool(max(map(abs, items)) < MAX_PLAIN_INTEGER)
    return kinds <= {str, float, bool, type(None)}


class Codec:
    """A subclass says how other objects cross."""

    def __init__(self, first_key: int) -> None:
        # Each side numbers what it sends, one with even keys and the other with odd ones.
        self.last_key = first_key
        # By key: a container, and its contents as the other side last knew them.
        self.shared: dict[int, tuple[Any, list[Any]]] = {}
        self.keys: dict[int, int] = {}
        self.compared = 0

    def new_key(self) -> int:
        self.last_key += 2
        return self.last_key

    def encode_object(self, value: object) -> list[Any]:
        raise NotImplementedError

    def decode_object(self, tag: str, parts: list[Any]) -> Any:
        raise NotImplementedError

    def encode(self, value: Any) -> Any:
        if value is None:
            return None
        kind = type(value)
        if kind is bool or kind is str or kind is float:
            return value
        if kind is int:
            return value if abs(value) < MAX_PLAIN_INTEGER else ["integer", hex(value)]
        if kind is bytes:
            return ["bytes", value.decode("latin-1")]
        if CONTAINERS.get(kind.__name__) is kind:
            return self.encode_container(value)
        if value is NotImplemented or value is Ellipsis:
            return ["constant", repr(value)]
        if kind is type and (names := [key for key, each in TYPES.items() if each is value]):
            return ["type", names[0]]
        if kind in VIEWS:
            return ["view", VIEWS[kind], self.encode_all(list(value))]
        if (name := name_of(kind)) in BUILT_FROM or name in OTHER_VALUES:
            return ["value", name, self.encode_all(arguments_of(value, name))]
        if kind.__module__ == "numpy" and getattr(value, "shape", None) == ():
            return self.encode(value.item())
        return self.encode_object(value)

    def encode_all(self, items: list[Any]) -> list[Any]:
        return items if is_flat(items) else [self.encode(each) for each in items]

    def encode_container(self, container: Any) -> list[Any]:
        if id(container) in self.keys:
            return ["shared", self.keys[id(container)]]
        key, contents = self.new_key(), contents_of(container)
        self.share(key, container, contents)
        setting = getattr(container, "default_factory", getattr(container, "maxlen", None))
        kind = type(container).__name__
        return ["container", key, kind, self.encode(setting), self.encode_all(contents)]

    def share(self, key: int, container: object, contents: list[Any]) -> None:
        self.shared[key], self.keys[id(container)] = (container, contents), key

    def decode(self, data: Any) -> Any:
        if type(data) is not list:
            if type(data) is dict:
                raise ValueError("no value is written as a JSON object")
            return data
        tag, *parts = data
        if tag == "container":
            return self.decode_container(*parts)
        if tag == "shared":
            return self.shared[parts[0]][0]
        if tag == "integer":
            return int(parts[0], 16)
        if tag == "bytes":
            return parts[0].encode("latin-1")
        if tag in ("constant", "type"):
            return (CONSTANTS if tag == "constant" else TYPES)[parts[0]]
        if tag == "view":
            items = self.decode_all(parts[1])
            return dict.fromkeys(items).keys() if parts[0] == "keys" else dict(items).items()
        if tag == "value":
            return value_of(parts[0], self.decode_all(parts[1]))
        return self.decode_object(tag, parts)

    def decode_all(self, items: Any) -> list[Any]:
        return [self.decode(each) if type(each) in (list, dict) else each for each in items]

    def decode_container(self, key: int, name: str, setting: Any, contents: Any) -> Any:
        kind, setting = CONTAINERS[name], self.decode(setting)
        if key in self.shared:
            raise ValueError("the key is taken")
        container: Any = kind((), setting) if kind is collections.deque else kind()
        if kind is collections.defaultdict:
            container.default_factory = setting
        self.share(key, container, [])
        self.update(key, contents)
        return container

    def update(self, key: int, contents: Any) -> None:
        container = self.shared[key][0]
        fill(container, self.decode_all(contents))
        self.share(key, container, contents_of(container))

    def changes(self) -> list[Any]:
        """The new contents of each shared container that this side has changed."""
        changed = []
        for key, (container, known) in list(self.shared.items()):
            now = contents_of(container)
            if len(now) != len(known) or not all(map(is_, now, known)):
                self.share(key, container, now)
                changed.append((key, now))
        return [[key, self.encode_all(now)] for key, now in changed]

    def unneeded(self) -> list[int]:
        """Stops sharing what this side no longer holds, and the oldest beyond the limit."""
        dropped, size = [], sum(len(known) + 1 for _, known in self.shared.values())
        self.compared = self.compared + size if size > MAX_SHARED_ITEMS else 0
        is_dear = self.compared > MAX_COMPARED_ITEMS
        for key in list(self.shared):
            # The two references are the table's and the argument's.
            if (is_dear and size > MAX_SHARED_ITEMS) or sys.getrefcount(self.shared[key][0]) <= 2:
                size -= len(self.shared[key][1]) + 1
                self.forget(key)
                dropped.append(key)
        return dropped

    def forget(self, key: int) -> None:
        del self.keys[id(self.shared.pop(key)[0])]


def arguments_of(value: Any, name: str) -> list[Any]:
    if name in BUILT_FROM:
        return [getattr(value, each) for each in BUILT_FROM[name].split()]
    if name == "datetime.timezone":
        return [value.utcoffset(None)]
    return [str(value)] if name == "decimal.Decimal" else list(value)


def value_of(name: str, arguments: list[Any]) -> Any:
    if name not in BUILT_FROM and name not in OTHER_VALUES:
        raise ValueError("it is no plain type")
    module, _, kind = name.partition(".")
    make = getattr(import_module(module), kind)
    return make(arguments) if make in (tuple, frozenset) else make(*arguments)


def shared_exception(module: str, name: str, own_modules: list[str]) -> type | None:
    """The class that both sides know by this name. `own_modules` are the problem's own."""
    if module not in (*SHARED_EXCEPTIONS.split(), *own_modules):
        return None
    kind = getattr(import_module(module) if module != "builtins" else builtins, name, None)
    is_exception = isinstance(kind, type) and issubclass(kind, BaseException)
    return kind if is_exception and name_of(kind) == f"{module}.{name}" else None  # type: ignore[arg-type]
