"""Describes values at a bounded cost, without running any of the program's code."""

from __future__ import annotations

import math
import sys
from array import array
from collections import OrderedDict, deque
from collections.abc import Iterable
from itertools import islice
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any

from .protocol import MAX_VALUE_CHARACTERS

# Past this, a container is closed with a count of its items. The rest is room for closing it.
ITEM_CHARACTERS = MAX_VALUE_CHARACTERS - 70
MAX_DEPTH = 4
MAX_INTEGER_BITS = 300
# A change is noticed among this many items of a value, though fewer are shown.
COMPARED_ITEMS = 2000
ITEMS_PER_CONTAINER = 20

SCALARS = frozenset((int, float, complex, bool, str, bytes, range, type(None)))
BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    OrderedDict: ("{", "}"),
    dict: ("{", "}"),
    set: ("{", "}"),
    frozenset: ("frozenset({", "})"),
    deque: ("deque([", "])"),
    array: ("array([", "])"),
    bytearray: ("bytearray([", "])"),
}


def shown(value: object) -> str:
    return clipped(describe(value, ITEM_CHARACTERS, ()), MAX_VALUE_CHARACTERS)


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def describe(value: Any, room: int, outer: tuple[int, ...]) -> str:
    kind = type(value)
    if kind is int and value.bit_length() > MAX_INTEGER_BITS:
        digits = int(math.log10(abs(value))) + 1
        return f"<{'a negative' if value < 0 else 'an'} integer of about {digits:,} digits>"
    if kind in (str, bytes) and len(value) > max(room, 20):
        return f"{value[: max(room, 20)]!r}… {len(value):,} long"
    if kind in SCALARS:
        return repr(value)
    if id(value) in outer or len(outer) >= MAX_DEPTH:
        return "…"
    if is_from(kind, "fractions", "Fraction"):
        return f"{describe(value.numerator, room, ())}/{describe(value.denominator, room, ())}"
    if is_from(kind, "decimal", "Decimal") or is_numpy_scalar(kind):
        return str(value)
    if is_from(kind, "numpy", "ndarray"):
        if not value.ndim:
            return describe(value.item(), room, outer)
        # The rows of an array are arrays too, and naming each would only be noise.
        rows = listed(value, len(value), room, (*outer, id(value)))
        return f"[{rows}]" if outer else f"array([{rows}])"
    outer = (*outer, id(value))
    if base := container_base(kind):
        size = base.__len__(value)
        if base is set and not size:
            return "set()"
        opening, closing = BRACKETS[base]
        items = listed(items_of(value, base), size, room, outer, ": " * issubclass(base, dict))
        return f"{opening}{items}{',' * (base is tuple and size == 1)}{closing}"
    if issubclass(kind, BaseException):
        return f"{kind.__name__}{describe(vars(BaseException)['args'].__get__(value), room, outer)}"
    if fields := fields_of(value):
        return f"{kind.__name__}({listed(fields, len(fields), room, outer, '=')})"
    return f"<{kind.__name__}>"


def listed(
    items: Iterable[Any], size: int, room: int, outer: tuple[int, ...], joiner: str = ""
) -> str:
    """Describes as many items as fit, and counts the rest. With a `joiner`, the items are pairs."""
    parts: list[str] = []
    for item in items:
        if room <= 0 and parts:
            return f"{', '.join(parts)}, … {size - len(parts):,} more"
        if joiner:
            key = item[0] if joiner == "=" else describe(item[0], room, outer)
            parts.append(f"{key}{joiner}{describe(item[1], room - len(key), outer)}")
        else:
            parts.append(describe(item, room, outer))
        room -= len(parts[-1]) + 2
    return ", ".join(parts)


def is_from(kind: type, module: str, name: str) -> bool:
    return kind is getattr(sys.modules.get(module), name, None)


def is_numpy_scalar(kind: type) -> bool:
    generic = getattr(sys.modules.get("numpy"), "generic", ())
    return issubclass(kind, generic) and kind.__module__ == "numpy"


def container_base(kind: type) -> Any:
    """The built-in container that a type derives from, or None.

    Callers use the built-in's methods, since a subclass's could do anything.
    """
    return next((base for base in BRACKETS if issubclass(kind, base)), None)


def items_of(value: object, base: Any) -> Any:
    return base.items(value) if issubclass(base, dict) else base.__iter__(value)


def fields_of(value: object) -> list[tuple[str, object]]:
    """The attributes of an object of the program's own classes."""
    fields: list[tuple[str, object]] = []
    if type(value).__module__ != "__main__":
        return fields
    for kind in type(value).__mro__[:-1]:
        for name, member in vars(kind).items():
            if name == "__dict__" and type(member) is GetSetDescriptorType:
                fields += islice(member.__get__(value).items(), ITEM_CHARACTERS)
            elif type(member) is MemberDescriptorType and not name.startswith("__"):
                try:
                    fields.append((name, member.__get__(value)))
                except AttributeError:
                    continue
    return [(name, field) for name, field in fields if type(name) is str]


def contents(value: object) -> list[object]:
    """A flat copy of the plain values inside `value`, to notice changes in parts not shown."""
    copy: list[object] = []
    pending: list[Any] = [value]
    room = COMPARED_ITEMS
    while pending and room > 0:
        item = pending.pop()
        kind = type(item)
        room -= ITEMS_PER_CONTAINER
        if kind in SCALARS:
            parts = [item]
        elif base := container_base(kind):
            if issubclass(base, dict):
                parts = [*islice(base.values(item), max(room, 0))]
                parts += islice(base.__iter__(item), len(parts))
            else:
                parts = [*islice(base.__iter__(item), max(room, 0))]
        elif is_from(kind, "numpy", "ndarray"):
            parts = [item.flat[: max(room, 0)].tobytes()]
            room -= min(item.size, room)
        else:
            parts = [field for _, field in fields_of(item)]
        room -= len(parts)
        if SCALARS.issuperset(map(type, parts)):
            copy += parts
        else:
            copy += [part for part in parts if type(part) in SCALARS]
            pending += [part for part in reversed(parts) if type(part) not in SCALARS]
    return copy
