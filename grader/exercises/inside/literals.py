"""Writes a value as Python's literals do, without calling any method that the solution wrote."""

from __future__ import annotations

import collections
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    # An opening, then each part with the text before it, and a closing.
    Shape = tuple[str, Iterator[tuple[str, object]], str]

ATOMS = frozenset({int, float, str, bool, type(None)})
# Python refuses to write or read longer numbers in decimal.
MAX_DECIMAL_BITS, MAX_DIGITS = 14_000, 4000
# Their repr() is a call with plain arguments.
SELF_DESCRIBING = {"fractions.Fraction", "decimal.Decimal", "builtins.range"}
WRAPPERS = (collections.UserList, collections.UserDict, collections.UserString)
SET_LIKE: tuple[type, ...] = (type({}.keys()), type({}.items()))
HEAP_TYPE = 1 << 9


def write_value(value: object, write: Callable[[str], object]) -> None:
    """Writes it piece by piece, with no recursion: a linked list nests as deeply as it is long."""
    depths: dict[int, int] = {}
    stack: list[tuple[object, Iterator[tuple[str, object]], str]] = [([], iter([("", value)]), "")]
    while stack:
        for before, part in stack[-1][1]:
            if id(part) in depths:
                write(f"{before}<cycle, {len(stack) - depths[id(part)]} up>")
            elif isinstance(shape := shape_of(part), str):
                write(before + shape)
            else:
                write(before + shape[0])
                depths[id(part)] = len(stack)
                stack.append((part, shape[1], shape[2]))
                break
        else:
            whole, _, closing = stack.pop()
            depths.pop(id(whole), None)
            write(closing)


def shape_of(value: Any) -> str | Shape:
    kind = type(value)
    if value is None or kind is bool:
        return repr(value)
    if issubclass(kind, int):
        return hex(value) if int.bit_length(value) > MAX_DECIMAL_BITS else int.__repr__(value)
    for base in (str, float, bytes):
        if issubclass(kind, base):
            return base.__repr__(value)
    if issubclass(kind, list):
        return sequence("[", list.copy(value), "]")
    if issubclass(kind, tuple):
        items = [*tuple.__iter__(value)]
        return sequence("(", items, ",)" if len(items) == 1 else ")")
    if issubclass(kind, dict):
        return "{", entries(dict.items(value)), "}"
    if issubclass(kind, (set, frozenset, *SET_LIKE)):
        items = in_order([*value])
        return sequence("{", items, "}") if items else "set()"
    return shape_of_other(value, kind)


def shape_of_other(value: Any, kind: type) -> str | Shape:
    name = kind.__name__ if kind.__name__.isidentifier() else "object"
    if issubclass(kind, bytearray):
        return repr(bytes(value))
    if issubclass(kind, complex):
        return f"complex({value.real!r}, {value.imag!r})"
    if issubclass(kind, WRAPPERS):
        return "", iter([("", value.data)]), ""
    if issubclass(kind, collections.deque):
        return sequence("deque([", [*value], "])")
    if kind.__module__ == "datetime" or f"{kind.__module__}.{name}" in SELF_DESCRIBING:
        return repr(value)
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        opening, closing = ("array(", ")") if value.shape else ("", "")
        return opening, iter([("", value.tolist())]), closing
    if (enum := sys.modules.get("enum")) and issubclass(kind, enum.Enum):
        return f"{name}.{value._name_}"
    fields = fields_of(value, kind) if kind.__flags__ & HEAP_TYPE else []
    if not fields:
        return f"<{name} object>"
    named = ((f"{', ' * bool(at)}{key}=", each) for at, (key, each) in enumerate(fields))
    return f"{name}(", named, ")"


def fields_of(value: object, kind: type) -> list[tuple[str, object]]:
    """An object's public attributes."""
    names = [*getattr(value, "__dict__", ())]
    for base in kind.__mro__:
        slots = vars(base).get("__slots__", ())
        names += [slots] if isinstance(slots, str) else slots
    public = (each for each in names if isinstance(each, str) and each.isidentifier())
    return [(x, getattr(value, x)) for x in public if x[0] != "_" and hasattr(value, x)]


def sequence(opening: str, items: list[Any], closing: str) -> str | Shape:
    if ATOMS.issuperset(map(type, items)):
        text = repr(items)[1:-1]
        if len(text) < MAX_DIGITS or max(map(len, text.split(", "))) < MAX_DIGITS:
            return opening + text + closing
    return opening, ((", " * bool(at), each) for at, each in enumerate(items)), closing


def entries(pairs: Iterable[tuple[object, object]]) -> Iterator[tuple[str, object]]:
    for at, (key, value) in enumerate([*pairs]):
        yield ", " * bool(at), key
        yield ": ", value


def in_order(items: list[Any]) -> list[Any]:
    """Sorts a set's items where it can, so that equal sets read alike."""
    kinds = set(map(type, items))
    try:
        return sorted(items) if kinds <= {*ATOMS, tuple} else items
    except TypeError:
        return items
