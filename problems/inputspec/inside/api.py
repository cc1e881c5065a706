"""The calls that a spec can make. Test checks their arguments, and a Mode reads or draws."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from .bounds import Bounds
from .protocol import MAX_NAME_CHARACTERS
from .stops import Fault

LOWER_CASE = "abcdefghijklmnopqrstuvwxyz"
Span = tuple[int, int]
Fields = dict[str, Span | list[str]]
Values = dict[str, int | str]
Where = Callable[..., object] | None
Edges = list[tuple[int, ...]]


class Mode(ABC):
    """Reads or draws the parts of one input."""

    def __init__(self) -> None:
        self.bounds = Bounds()
        # The parts as lines of text, where they are drawn.
        self.content = bytearray()
        # For a problem that asks for a function: the statements of the call that they make up.
        self.code: list[str] = []

    @abstractmethod
    def line(self, fields: Fields, where: Where) -> Values: ...

    @abstractmethod
    def array(
        self, name: str, count: int, span: Span, distinct: bool, ascending: bool
    ) -> list[int]: ...

    @abstractmethod
    def string(self, name: str, lengths: Span, alphabet: str) -> str: ...

    @abstractmethod
    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]: ...

    @abstractmethod
    def permutation(self, name: str, n: int) -> list[int]: ...

    @abstractmethod
    def graph(
        self, name: str, n: int, m: int, connected: bool, directed: bool, weights: Span | None
    ) -> Edges: ...

    @abstractmethod
    def refuse(self, message: str) -> BaseException: ...


class Test:
    """The argument of a spec's describe(). Each call describes the next part of the input."""

    def __init__(self, mode: Mode) -> None:
        self._mode = mode

    def line(self, /, *, where: Where = None, **fields: Span | list[str]) -> Any:
        if not fields:
            raise Fault("line() needs a field, as in line(n=(1, 100))")
        if where is not None and not callable(where):
            raise Fault("where must be a function, as in where=lambda a, b: a != b")
        for name, field in fields.items():
            check_name(name)
            if isinstance(field, list):
                check_words(name, field)
            else:
                check_span(name, field)
        values = tuple(self._mode.line(fields, where).values())
        return values if len(values) > 1 else values[0]

    def array(
        self,
        name: str,
        count: int,
        low: int,
        high: int,
        distinct: bool = False,
        ascending: bool = False,
    ) -> list[int]:
        check_name(name)
        check_count(name, "count", count)
        if count:
            check_span(name, (low, high))
        if count and distinct and count > high - low + 1:
            raise self._mode.refuse(
                f"{name} cannot have {count} distinct values from {low} to {high}"
            )
        return self._mode.array(name, count, (low, high), distinct, ascending)

    def string(self, name: str, shortest: int, longest: int, alphabet: str = LOWER_CASE) -> str:
        check_name(name)
        check_count(name, "shortest", shortest)
        check_span(name, (shortest, longest))
        check_alphabet(name, alphabet)
        return self._mode.string(name, (shortest, longest), alphabet)

    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        check_name(name)
        check_count(name, "rows", rows)
        check_count(name, "columns", columns)
        check_alphabet(name, alphabet)
        return self._mode.grid(name, rows, columns, alphabet)

    def permutation(self, name: str, n: int) -> list[int]:
        check_name(name)
        check_count(name, "n", n)
        return self._mode.permutation(name, n)

    def tree(self, name: str, n: int, weights: Span | None = None) -> Edges:
        check_count(name, "n", n, least=1)
        return self.graph(name, n, n - 1, connected=True, weights=weights)

    def graph(
        self,
        name: str,
        n: int,
        m: int,
        connected: bool = False,
        directed: bool = False,
        weights: Span | None = None,
    ) -> Edges:
        check_name(name)
        check_count(name, "n", n)
        check_count(name, "m", m)
        if weights is not None:
            check_span("weights", weights)
        if m > possible_edges(n, directed):
            raise self._mode.refuse(f"{name} cannot have {m} edges on {n} vertices")
        if connected and m < n - 1:
            raise self._mode.refuse(f"{name} cannot connect {n} vertices with {m} edges")
        return self._mode.graph(name, n, m, connected, directed, weights)

    def call(self, name: str, /, *arguments: object, **named: object) -> None:
        if any(each is ... for each in (*arguments, *named.values())):
            raise Fault(f"an argument of {name} is still ...; describe it")
        written = [*map(repr, arguments), *(f"{key}={each!r}" for key, each in named.items())]
        self.code(f"{name}({', '.join(written)})")

    def code(self, statement: str) -> None:
        if not isinstance(statement, str) or not statement.strip():
            raise Fault('code() takes Python as text, as in code("s.pop()")')
        self._mode.code.append(statement)

    def require(self, condition: object, message: str) -> None:
        if callable(condition):
            raise Fault("require() takes a condition, not a function")
        if not condition:
            raise self._mode.refuse(str(message))


Describe = Callable[[Test], object]


def possible_edges(n: int, directed: bool) -> int:
    return n * (n - 1) // (1 if directed else 2)


def check_name(name: object) -> None:
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise Fault(f"a name must be text of 1 to {MAX_NAME_CHARACTERS} characters, not {name!r}")


def check_span(name: str, span: object) -> None:
    if not isinstance(span, tuple) or len(span) != 2:
        raise Fault(f"{name} must be a (low, high) tuple, not {span!r}")
    low, high = span
    if type(low) is not int or type(high) is not int:
        raise Fault(f"the bounds of {name} must be integers, such as 10**9, not {span!r}")
    if low > high:
        raise Fault(f"the lower bound of {name}, {low}, is above its upper bound, {high}")


def check_count(name: str, what: str, count: object, least: int = 0) -> None:
    if type(count) is not int or count < least:
        raise Fault(f"{what} of {name} must be an integer of at least {least}, not {count!r}")


def check_words(name: str, words: list[str]) -> None:
    if not words or not all(isinstance(word, str) and word.split() == [word] for word in words):
        raise Fault(f"{name} must be a (low, high) tuple or a list of words without spaces")


def check_alphabet(name: str, alphabet: object) -> None:
    if not isinstance(alphabet, str) or not alphabet or not alphabet.isprintable():
        raise Fault(f"the alphabet of {name} must be a string of printable characters")
    # This catches "a...z", which would otherwise quietly mean three characters.
    if len(set(alphabet)) < len(alphabet):
        raise Fault(f"the alphabet of {name} repeats a character; write out each one once")
