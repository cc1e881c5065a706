"""What one side may ask the other to do with an object."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from . import handles


def special(target: Any, method: str, arguments: tuple[Any, ...]) -> object:
    if method not in handles.SPECIAL_METHODS:
        raise TypeError(f"{method} cannot be called from the other side")
    if method in ("__eq__", "__ne__") and agrees_with_anything(target):
        return method == "__ne__"
    if (function := getattr(type(target), method, None)) is None:
        raise TypeError(f"{type(target).__name__!r} object does not support {method}")
    return function(target, *arguments)


def agrees_with_anything(target: object) -> bool:
    try:
        return bool(target == object())
    except Exception:
        return False


def plain(target: Any) -> object:
    """The value of an instance of a subclass, as its built-in base holds it."""
    base: Any = next(each for each in handles.GUISES.values() if issubclass(type(target), each))
    if base is dict:
        return dict(dict.items(target))
    if base in (int, float, str, bytes):
        return base.__getnewargs__(target)[0]
    return base(base.__iter__(target))


def call(target: Any, arguments: tuple[Any, ...], named: tuple[Any, ...]) -> object:
    return target(*arguments, **dict(named))


def signature(target: Any) -> object:
    parameters = __import__("inspect").signature(target).parameters.values()
    return [
        (each.name, int(each.kind), () if each.default is each.empty else (each.default,))
        for each in parameters
    ]


def copy(target: object, is_deep: bool) -> object:
    return operator.attrgetter("deepcopy" if is_deep else "copy")(__import__("copy"))(target)


OPERATIONS: dict[str, Callable[..., object]] = {
    "get": getattr,
    "set": setattr,
    "delete": delattr,
    "dir": dir,
    "call": call,
    "special": special,
    "plain": plain,
    "signature": signature,
    "copy": copy,
}
