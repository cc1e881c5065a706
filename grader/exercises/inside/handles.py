"""Stand-ins for objects and classes that live in the other process.

Each class of the other side gets a real class here, with the same name, bases and special methods.
So isinstance(), type() and Python's operators work as they do on the original.
"""

from __future__ import annotations

import sys
import types
from collections.abc import Callable
from typing import Any

BINARY = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")
OTHERS = """call len iter next reversed contains getitem setitem delitem bool hash repr str format
    bytes int float complex index round trunc floor ceil abs neg pos invert enter exit eq ne"""
SPECIAL_METHODS = frozenset(
    {
        *ORDERINGS,
        *(f"__{each}__" for each in OTHERS.split()),
        *(f"__{side}{each}__" for each in BINARY.split() for side in ("", "r", "i")),
    }
)
# Every class has these from `object`.
INHERITED = (*ORDERINGS, "__repr__", "__str__", "__format__")
# An instance of one of these, or of a subclass, says so when asked for its __class__.
WITH_VALUE: tuple[type, ...] = (int, float, str, bytes, list, tuple, dict, set, frozenset)
WITHOUT_VALUE: tuple[type, ...] = (types.GeneratorType, types.FunctionType, types.MethodType)
GUISES = {each.__name__: each for each in (*WITH_VALUE, *WITHOUT_VALUE)}
# Where a handle or a class keeps its peer, its key and its guise.
LINK = "__cairn_link__"


def link_of(thing: Any) -> tuple[Any, int, type | None]:
    look_up = type.__getattribute__ if issubclass(type(thing), type) else object.__getattribute__
    return look_up(thing, LINK)  # type: ignore[no-any-return]


def is_handle(thing: object) -> bool:
    return issubclass(type(thing), (Handle, HandleClass))


def ask(thing: object, operation: str, *arguments: object) -> Any:
    return link_of(thing)[0].request(operation, thing, *arguments)


class Forwarding:
    def __setattr__(self, name: str, value: object) -> None:
        ask(self, "set", name, value)

    def __delattr__(self, name: str) -> None:
        ask(self, "delete", name)

    def __dir__(self) -> Any:
        return ask(self, "dir")


class HandleClass(Forwarding, type):
    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
        if bases and LINK not in members:
            raise TypeError(f"a test cannot subclass {bases[0].__name__}, which is the solution's")
        return type.__new__(cls, name, bases, members)

    def __call__(cls, *arguments: object, **named: object) -> Any:
        return ask(cls, "call", arguments, tuple(named.items()))

    def __getattribute__(cls, name: str) -> Any:
        """Lets a test see whether the solution's class has a special method, and its docstring."""
        found = type.__getattribute__(cls, name)
        if name in INHERITED and cls is not Handle and found is vars(Handle)[name]:
            return getattr(object, name)
        is_remote = name in SPECIAL_METHODS or name == "__init__"
        return ask(cls, "get", name) if is_remote and cls is not Handle else found

    def __getattr__(cls, name: str) -> Any:
        if name in (LINK, "__wrapped__", "__test__") or not hasattr(cls, LINK):
            raise AttributeError(name)
        return ask(cls, "get", name)

    # An enum's class can be counted, walked and indexed.
    def __iter__(cls) -> Any:
        return ask(cls, "special", "__iter__", ())

    def __len__(cls) -> Any:
        return ask(cls, "special", "__len__", ())

    def __getitem__(cls, key: object) -> Any:
        return ask(cls, "special", "__getitem__", (key,))

    def __bool__(cls) -> bool:
        return True


class Handle(metaclass=HandleClass):
    __setattr__ = Forwarding.__setattr__
    __delattr__ = Forwarding.__delattr__
    __dir__ = Forwarding.__dir__

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":
            return link_of(self)[2] or type(self)
        if name in ("__eq__", "__ne__", "__deepcopy__", "__copy__"):
            return object.__getattribute__(self, name)
        if name == "__signature__":
            return signature_of(self)
        return ask(self, "get", name)

    def __copy__(self) -> Any:
        return ask(self, "copy", False)

    def __deepcopy__(self, memo: object) -> Any:
        return ask(self, "copy", True)

    def __eq__(self, other: object) -> Any:
        return compare(self, "__eq__", other)

    def __ne__(self, other: object) -> Any:
        return compare(self, "__ne__", other)

    __hash__ = object.__hash__


def value_in(handle: Handle) -> Any:
    """The plain value of an instance of a subclass of a built-in type, or else the handle."""
    guise = link_of(handle)[2]
    if guise is None or guise in WITHOUT_VALUE:
        return handle
    value = ask(handle, "plain")
    return value if type(value) is guise else handle


def compare(handle: Handle, method: str, other: object) -> Any:
    """Only another handle is passed to the solution's own comparison.

    It could otherwise agree with any answer, and would get to see it.
    """
    if is_handle(other) or not link_of(handle)[0].is_guarded:
        return ask(handle, "special", method, (other,))
    value = value_in(handle)
    if value is handle:
        return NotImplemented
    return getattr(sys.modules["operator"], method)(value, other)


def is_closeness_test(other: object) -> bool:
    """Whether the caller subtracts a number only to see how close it is, as in abs(a - b)."""
    if type(other) not in (int, float, complex):
        return False
    frame = sys._getframe(2)
    line = __import__("linecache").getline(frame.f_code.co_filename, frame.f_lineno)
    return "abs(" in line or "round(" in line


def forwarder(method: str) -> Callable[..., Any]:
    def special(self: Handle, *arguments: Any) -> Any:
        return ask(self, "special", method, arguments)

    def call(self: Handle, /, *arguments: object, **named: object) -> Any:
        return ask(self, "call", arguments, tuple(named.items()))

    def order(self: Handle, other: object) -> Any:
        return compare(self, method, other)

    def subtract(self: Any, other: Any) -> Any:
        if link_of(self)[0].is_guarded and is_closeness_test(other):
            return float(self) - other if method == "__sub__" else other - float(self)
        return special(self, other)

    if method in ORDERINGS:
        return order
    if method in ("__sub__", "__rsub__"):
        return subtract
    return call if method == "__call__" else special


for inherited in INHERITED:
    type.__setattr__(Handle, inherited, forwarder(inherited))


def class_for(
    link: tuple[Any, int, type | None],
    name: str,
    module: str,
    bases: list[Any],
    methods: list[str],
    doc: str | None,
) -> Any:
    members: dict[str, Any] = {LINK: link, "__module__": module, "__doc__": doc}
    for each in SPECIAL_METHODS.intersection(methods) - {"__eq__", "__ne__"}:
        members[each] = forwarder(each)
    members.setdefault("__hash__", None)
    own_bases = tuple(each for each in bases if type(each) is HandleClass)
    return HandleClass(name, own_bases or (Handle,), members)


def handle_of(kind: Any, key: int) -> Any:
    if type(kind) is not HandleClass:
        raise ValueError("a handle needs a class of the other side")
    peer, _, guise = link_of(kind)
    handle: Any = object.__new__(kind)  # type: ignore[arg-type]
    object.__setattr__(handle, LINK, (peer, key, guise))
    return handle


def signature_of(handle: Handle) -> Any:
    inspect = __import__("inspect")
    parameters = []
    for name, kind, default in ask(handle, "signature"):
        value = default[0] if default else inspect.Parameter.empty
        parameters.append(inspect.Parameter(name, kind, default=value))
    return inspect.Signature(parameters)
