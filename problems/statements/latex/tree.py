"""Nests tokens into groups, environments and formulas, and reads arguments from the result."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from problems.definition import ProblemError
from problems.statements.latex.sources import Sources, brief
from problems.statements.latex.tokens import (
    BLANK_LINE,
    CLOSE,
    OPEN,
    SPACE,
    Kind,
    Node,
    Nodes,
    command,
    text,
)

MAX_DEPTH = 40
MAX_OPTION_TOKENS = 100
DOLLAR = text("$")
# Polygon triples its dollars.
DISPLAY_OPENERS = ("$$", "$$$$$$", "\\[")
FORMULA_CLOSERS = {command(")"): "\\(", command("]"): "\\["}


@dataclass
class Opened:
    kind: Kind
    name: str = ""
    children: list[Node] = field(default_factory=list)

    def __str__(self) -> str:
        return f"\\begin{{{brief(self.name)}}}" if self.kind is Kind.ENVIRONMENT else self.name


class Nester:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.opened = [Opened(Kind.GROUP)]

    def nest(self, tokens: Iterable[Node]) -> Nodes:
        waiting = [*tokens][::-1]
        while waiting:
            token, innermost = waiting.pop(), self.opened[-1]
            if token == OPEN:
                self.open(Kind.GROUP, "{")
            elif token == CLOSE:
                self.close(Kind.GROUP, "{", "}")
            elif token == DOLLAR:
                self.dollars(waiting)
            elif token in (command("("), command("[")):
                self.open(Kind.FORMULA, f"\\{token.text}")
            elif token in FORMULA_CLOSERS:
                self.close(Kind.FORMULA, FORMULA_CLOSERS[token], f"\\{token.text}")
            elif token.kind is Kind.COMMAND and token.children:
                name = token.children[0].text
                if token.text == "begin":
                    self.open(Kind.ENVIRONMENT, name)
                else:
                    self.close(Kind.ENVIRONMENT, name, f"\\end{{{brief(name)}}}")
            else:
                if token == BLANK_LINE and innermost.name in ("$", "\\("):
                    self.abandon(len(self.opened) - 1)
                self.opened[-1].children.append(token)
        self.abandon(1)
        return tuple(self.opened[0].children)

    def dollars(self, waiting: list[Node]) -> None:
        innermost = self.opened[-1]
        closes = innermost.kind is Kind.FORMULA and innermost.name.startswith("$")
        count = len(innermost.name) if closes else 6
        while waiting[len(waiting) - count + 1 :] != [DOLLAR] * (count - 1):
            count -= 1
        del waiting[len(waiting) - count + 1 :]
        if closes:
            self.finish()
        else:
            self.open(Kind.FORMULA, "$" * count)

    def open(self, kind: Kind, name: str) -> None:
        if len(self.opened) > MAX_DEPTH:
            raise ProblemError(f"the statement's LaTeX is nested over {MAX_DEPTH} deep")
        self.opened.append(Opened(kind, name))

    def close(self, kind: Kind, name: str, closer: str) -> None:
        for depth in range(len(self.opened) - 1, 0, -1):
            if (self.opened[depth].kind, self.opened[depth].name) == (kind, name):
                self.abandon(depth + 1)
                self.finish()
                return
        self.sources.note(f"a {closer} closes nothing")

    def abandon(self, depth: int) -> None:
        while len(self.opened) > depth:
            self.sources.note(f"a {self.opened[-1]} is never closed")
            self.finish()

    def finish(self) -> None:
        done = self.opened.pop()
        self.opened[-1].children.append(Node(done.kind, done.name, tuple(done.children)))


class Cursor:
    def __init__(self, nodes: Iterable[Node]) -> None:
        # The nodes still to read, in reverse order.
        self.waiting = [*nodes][::-1]

    def __iter__(self) -> "Cursor":
        return self

    def __next__(self) -> Node:
        if not self.waiting:
            raise StopIteration
        return self.waiting.pop()

    def is_at(self, kind: Kind) -> bool:
        return bool(self.waiting) and self.waiting[-1].kind is kind

    def skip(self, node: Node) -> bool:
        if self.waiting[-1:] != [node]:
            return False
        self.waiting.pop()
        return True

    def skip_spaces(self) -> None:
        while self.skip(SPACE):
            pass

    def star(self) -> bool:
        return self.skip(text("*"))

    def argument(self) -> Nodes:
        self.skip_spaces()
        if not self.waiting:
            return ()
        node = self.waiting.pop()
        if node.kind is Kind.TEXT and len(node.text) > 1:
            self.waiting.append(text(node.text[1:]))
            return (text(node.text[0]),)
        return node.children if node.kind is Kind.GROUP else (node,)

    def option(self, brackets: str = "[]") -> Nodes | None:
        start = 1 if self.is_at(Kind.SPACE) else 0
        if self.waiting[-start - 1 :][:1] != [text(brackets[0])]:
            return None
        ahead = self.waiting[: -MAX_OPTION_TOKENS - 1 : -1]
        if text(brackets[1]) not in ahead:
            return None
        end = ahead.index(text(brackets[1]))
        del self.waiting[-end - 1 :]
        return tuple(ahead[start + 1 : end])

    def drop(self, signature: str) -> None:
        """Passes over arguments: * for a star, o for an optional one and m for a mandatory one."""
        for letter in signature:
            if letter == "*":
                self.star()
            elif letter == "o":
                self.option()
            else:
                self.argument()

    def rest(self) -> Nodes:
        return tuple(self)


def split(nodes: Iterable[Node], *separators: Node) -> list[Nodes]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node in separators:
            parts.append([])
        else:
            parts[-1].append(node)
    return [tuple(part) for part in parts]
