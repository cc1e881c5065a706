"""Parses the text of a value: Python's literals, and objects written as Name(field=value)."""

import ast
import re
import sys
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

DECIMAL = r"(?:\d[\d_]*+\.?[\d_]*+|\.\d[\d_]*+)(?:[eE][-+]?\d++)?"
TOKEN = re.compile(
    rf"""(?:\s|\#[^\n]*+)*+(?:
        (?P<string>[rRbBuU]{{0,2}}(?:'''(?:[^\\]|\\.)*?'''|\"\"\"(?:[^\\]|\\.)*?\"\"\"
            |'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"))
        |(?P<number>[-+]?(?:0[xXoObB]\w++|(?:inf|nan)\b|{DECIMAL}(?:\ ?[-+]\ ?{DECIMAL}j|j)?))
        |(?P<name>[^\W\d][\w.]*+(?:\(|\ *=)?)
        |(?P<opaque><[^<>\n]{{1,200}}>)
        |(?P<mark>[][(){{}},:])
        |(?P<end>\Z))""",
    re.VERBOSE | re.DOTALL,
)
CONSTANTS = {"None": None, "True": True, "False": False}
CLOSING = {"[": "]", "(": ")", "{": "}"}
# The kinds whose parts are keys and values in turn. An object's kind goes on with its class.
MAPPED = ("dict", "object")
MAX_KEY_DEPTH = 100
MAX_FRACTION_BITS = 20_000


class Unreadable(ValueError):
    pass


@dataclass(slots=True)
class Node:
    kind: str
    span: tuple[int, int]
    value: object = None
    # None unless it is a container or an object.
    parts: "list[Node] | None" = None

    def end(self) -> "Node":
        """Stands for a part that it lacks."""
        return Node("nothing", (self.span[1] - 1, self.span[1] - 1))


@dataclass(slots=True)
class Bracket:
    opening: str
    start: int
    parts: list[Node] = field(default_factory=list)
    # The mark that follows each part: a comma, a colon, or "=" after a field's name.
    marks: list[str] = field(default_factory=list)


def parse(text: str, max_nodes: int = sys.maxsize) -> tuple[Node, int]:
    """Returns the value, and how many tokens it has."""
    stack, at = [Bracket("(", 0)], 0
    for count in range(max_nodes):
        if not (token := TOKEN.match(text, at)):
            raise Unreadable(f"{text[at : at + 30].strip()!r} cannot be read")
        kind, at, top = token.lastgroup or "", token.end(), stack[-1]
        word, span = token[kind], token.span(kind)
        awaits_part = len(top.marks) == len(top.parts)
        if kind == "end":
            if len(stack) > 1 or not top.parts:
                raise Unreadable("a bracket is left open" if len(stack) > 1 else "it is empty")
            return closed(top, len(text.rstrip()) + 1), count
        if word in ",:" and not awaits_part:
            top.marks.append(word)
        elif len(stack) > 1 and word == CLOSING[top.opening[-1]]:
            node = closed(stack.pop(), at)
            stack[-1].parts.append(node)
        elif not awaits_part or (kind == "mark" and word not in CLOSING):
            raise Unreadable(f"{word[:30]} is not expected there; text needs quotes around it")
        elif kind != "string" and word[-1] in CLOSING:
            stack.append(Bracket(word, span[0]))
        elif kind == "name" and word[-1] == "=":
            top.parts.append(Node("atom", span, word.rstrip("= ")))
            top.marks.append("=")
        else:
            top.parts.append(atom(kind, word, span))
    raise Unreadable("it is too large")


def atom(kind: str, word: str, span: tuple[int, int]) -> Node:
    if kind == "opaque":
        return Node("opaque", span, word)
    if kind == "name" and word not in CONSTANTS:
        if "." not in word:
            raise Unreadable(f"{word[:30]} is not a literal; text needs quotes around it")
        return Node("member", span, word)
    try:
        value = {"name": CONSTANTS.get, "string": string_in, "number": number_in}[kind](word)  # type: ignore[operator]
    except (ValueError, SyntaxError):
        raise Unreadable(f"{word[:30]} cannot be read") from None
    return Node("atom", span, value)


def string_in(word: str) -> object:
    if word[0] in "'\"" and word[1] != word[0] and "\\" not in word:
        return word[1:-1]
    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(word)


def number_in(word: str) -> object:
    if word.endswith("j"):
        return complex(word.replace(" ", ""))
    is_whole = word.lstrip("+-")[:2].lower() == "0x" or not set(word) & set(".eEn")
    return int(word, 0) if is_whole else float(word)


def closed(bracket: Bracket, end: int) -> Node:
    opening, parts, marks, span = (
        bracket.opening,
        bracket.parts,
        bracket.marks,
        (bracket.start, end),
    )
    if opening not in CLOSING:
        return called(opening[:-1], fields_in(bracket), span)
    is_dict = opening == "{" and (not parts or ":" in marks)
    pattern = ":," if is_dict else ",,"
    if any(mark != pattern[at % 2] for at, mark in enumerate(marks)) or (
        is_dict and len(parts) % 2
    ):
        raise Unreadable("a colon or a comma is out of place")
    if opening == "(" and len(parts) == 1 and not marks:
        return parts[0]
    kind = "dict" if is_dict else {"[": "list", "(": "tuple", "{": "set"}[opening]
    return Node(kind, span, parts=parts)


def fields_in(bracket: Bracket) -> list[Node]:
    """A call's arguments as keys and values. One without a name is known by its place."""
    fields: list[Node] = []
    for at, part in enumerate(bracket.parts):
        is_name = bracket.marks[at : at + 1] == ["="]
        if len(fields) % 2 == 0 and not is_name:
            fields.append(Node("atom", part.span, at))
        fields.append(part)
    if len(fields) % 2 or ":" in bracket.marks:
        raise Unreadable(f"the arguments of {bracket.opening[:30]}) cannot be read")
    return fields


def called(name: str, fields: list[Node], span: tuple[int, int]) -> Node:
    arguments = fields[1::2]
    values = [each.value for each in arguments if each.kind == "atom"]
    if name in ("set", "frozenset") and len(arguments) <= 1:
        inner = arguments[0] if arguments else Node("set", span, parts=[])
        if inner.kind in ("set", "list", "tuple"):
            return Node("set", span, parts=inner.parts)
    if len(values) == len(arguments) > 0:
        with suppress(ValueError, TypeError, ArithmeticError):
            if (number := number_called(name, values)) is not None:
                return Node("atom", span, number)
    return Node(f"object {name}", span, parts=fields)


def number_called(name: str, values: list[object]) -> object:
    match name, values:
        case "float", [str(text)]:
            return float(text)
        case "Decimal", [str(text)]:
            is_ordinary = re.fullmatch(r"[-+]?[\d.]{1,2000}", text)
            return Fraction(text) if is_ordinary else float(text)
        case "Fraction", [int(above), int(below)]:
            is_small = max(above.bit_length(), below.bit_length()) <= MAX_FRACTION_BITS
            return Fraction(above, below) if is_small else None
        case "complex", [int() | float() as real, int() | float() as imaginary]:
            return complex(real, imaginary)
    return None


def key_of(node: Node, depth: int = 0) -> str:
    """Text that is the same for equal values, by which sets and dicts are matched up."""
    if depth > MAX_KEY_DEPTH:
        raise Unreadable("a key or a set's item nests too deeply")
    if node.parts is not None:
        keys = [key_of(each, depth + 1) for each in node.parts]
        return f"{node.kind}({','.join(sorted(keys) if node.kind == 'set' else keys)})"
    value = node.value
    if isinstance(value, complex) and not value.imag:
        value = value.real
    if isinstance(value, Fraction | float):
        with suppress(OverflowError, ValueError):
            value = int(value) if value == int(value) else float(f"{float(value):.9g}")
    if isinstance(value, Fraction):
        return f"{value.numerator:x}/{value.denominator:x}"
    return hex(value) if isinstance(value, int) else f"{node.kind}{value!r}"
