"""Cuts LaTeX into tokens. pylatexenc's parser is no use here, since it cannot expand macros."""

import enum
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Kind(enum.Enum):
    COMMAND = enum.auto()
    TEXT = enum.auto()
    SPACE = enum.auto()
    BLANK_LINE = enum.auto()
    OPEN = enum.auto()
    CLOSE = enum.auto()
    PARAMETER = enum.auto()
    # A command as \let found it, which later definitions do not change.
    FROZEN = enum.auto()
    CODE = enum.auto()
    # Its one child holds its options.
    LISTING = enum.auto()
    # These three come from nesting the tokens.
    GROUP = enum.auto()
    ENVIRONMENT = enum.auto()
    FORMULA = enum.auto()


class Node(NamedTuple):
    kind: Kind
    text: str = ""
    children: tuple["Node", ...] = ()


Nodes = tuple[Node, ...]


def command(name: str) -> Node:
    return Node(Kind.COMMAND, name)


def text(characters: str) -> Node:
    return Node(Kind.TEXT, characters)


SPACE = Node(Kind.SPACE, " ")
BLANK_LINE = Node(Kind.BLANK_LINE, " ")
OPEN = Node(Kind.OPEN, "{")
CLOSE = Node(Kind.CLOSE, "}")

# What is never closed takes the rest of its line or file, so that nothing is scanned twice.
TOKEN = re.compile(
    r"""(?P<gap>(?:[ \t\n]|%[^\n]*)++)
    | \\begin[ ]*\{(?P<environment>[vVB]erbatim\*?|lstlisting|minted|comment)\}
        (?P<listing>(?s:.*?))(?:\\end[ ]*\{(?P=environment)\}|\Z)
    | \\lstinline(?:\[[^\]\n]{0,200}\])?\{(?P<braced_code>[^}\n]*)\}?
    | \\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?)
        (?P<mark>[^a-zA-Z\s])(?P<code>.*?)(?:(?P=mark)|$)
    | \\(?P<link>url|href)\s*+\{(?P<address>[^{}\n]*+)\}
    | \\(?P<command>[a-zA-Z]+|(?s:.))
    | (?P<parameter>\#+[1-9]?)
    | (?P<text>[^\W_]+|---?|``|''|<<|>>|.)""",
    re.VERBOSE | re.MULTILINE,
)
LISTING_OPTIONS = re.compile(r"[ \t]*(?:\[[^\]]*\])?(?:\{[\w+#-]*\})?(?=[ \t]*\n)")
COMMENT = re.compile(r"%[^\n]*\n?[ \t]*")
EMPTY_LINE = re.compile(r"\n[ \t]*\n")
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\ud800-\udfff]")


def tidy(source: str) -> str:
    return CONTROL_CHARACTERS.sub("", re.sub(r"\r\n?", "\n", source))


def tokens_of(source: str) -> Iterator[Node]:
    for found in TOKEN.finditer(source):
        if characters := found["text"]:
            yield {"{": OPEN, "}": CLOSE}.get(characters) or text(characters)
        elif gap := found["gap"]:
            if EMPTY_LINE.search(gap):
                yield BLANK_LINE
            elif COMMENT.sub("", gap):
                yield SPACE
        elif name := found["command"]:
            yield command(" " if name.isspace() else name)
        elif found["parameter"]:
            yield Node(Kind.PARAMETER, found["parameter"])
        elif found["link"]:
            address = re.sub(r"\\?%", r"\\%", found["address"])
            yield from (command(found["link"]), OPEN, *tokens_of(address), CLOSE)
        elif not found["environment"]:
            yield Node(Kind.CODE, found["code"] or found["braced_code"] or "")
        elif found["environment"] != "comment":
            yield listing(found["environment"], found["listing"])


def listing(environment: str, body: str) -> Node:
    found = None if environment.startswith("verbatim") else LISTING_OPTIONS.match(body)
    options = found[0] if found else ""
    return Node(Kind.LISTING, body.removeprefix(options), (text(options),))


def joined(pieces: Iterable[str]) -> str:
    """Joins pieces of LaTeX, keeping a command's name apart from a letter that follows it."""
    parts = [""]
    for piece in filter(None, pieces):
        if piece[0].isalpha() and re.search(r"\\[a-zA-Z]+\Z", parts[-1][-40:]):
            parts.append(" ")
        parts.append(piece)
    return "".join(parts)


def source_of(nodes: Iterable[Node]) -> str:
    def written(node: Node) -> str:
        if node.kind is Kind.COMMAND:
            return f"\\{node.text}"
        if node.kind is Kind.GROUP:
            return f"{{{source_of(node.children)}}}"
        return source_of(node.children) if node.children else node.text

    return joined(map(written, nodes)).strip()


def name_in(nodes: Iterable[Node]) -> str:
    """A file's name, a label or an address, without the braces and escapes that protect it."""
    return re.sub(r'\\([^a-zA-Z])|[{}"]', lambda found: found[1] or "", source_of(nodes))
