"""Rewrites a solution so that it notes which ways it goes, and the numbers that it compares."""

from __future__ import annotations

import ast
import builtins
from types import CodeType

from . import protocol

NUMBERS_A_PLACE = 40
# The search tries smaller numbers anyway, and larger ones are in no input.
MIN_NUMBER, MAX_NUMBER = 10, 10**30

counts: dict[int, int] = {}
outcomes: set[int] = set()
numbers: dict[int, set[int]] = {}
operand: list[object] = [None]


def cairn_enters(place: int) -> None:
    counts[place] = counts.get(place, 0) + 1


def cairn_left(value: object) -> object:
    operand[0] = value
    return value


def cairn_right(place: int, value: object) -> object:
    """Notes how far apart two numbers are, as a slip by one shows only where they are close."""
    left, operand[0] = operand[0], value
    if type(left) is int and type(value) is int:
        gap = left - value
        outcomes.add(16 * place + 10 + (gap if -2 < gap < 2 else 2 if gap > 0 else -2))
        if len(own := numbers.setdefault(place, set())) < NUMBERS_A_PLACE:
            own.update(each for each in (left, value) if MIN_NUMBER < abs(each) < MAX_NUMBER)
    return value


def cairn_outcome(place: int, value: object) -> object:
    outcomes.add(16 * place + 13 + (value is True))
    return value


def take_features() -> set[int]:
    """Numbers that stand for what the last case did: each branch, by about how often, and so on."""
    found = outcomes | {16 * place + min(count.bit_length(), 5) for place, count in counts.items()}
    counts.clear()
    outcomes.clear()
    return found


class Marker(ast.NodeTransformer):
    places = 0

    def call(self, name: str, *arguments: ast.expr) -> ast.Call:
        self.places += 1
        place = [ast.Constant(self.places)] * (name != "cairn_left")
        return ast.Call(ast.Name(name, ast.Load()), [*place, *arguments], [])

    def mark_branches(self, node: ast.If | ast.For | ast.While) -> ast.AST:
        self.generic_visit(node)
        for block in (node.body, node.orelse):
            block.insert(0, ast.Expr(self.call("cairn_enters")))
        return node

    visit_If = visit_For = visit_While = mark_branches

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        node.left = self.call("cairn_left", node.left)
        node.comparators = [self.call("cairn_right", each) for each in node.comparators]
        return self.call("cairn_outcome", node)


def marked(source: bytes) -> CodeType:
    for each in (cairn_enters, cairn_left, cairn_right, cairn_outcome):
        setattr(builtins, each.__name__, each)
    tree = ast.fix_missing_locations(Marker().visit(ast.parse(source)))
    return compile(tree, protocol.SOURCE_PATH, "exec", dont_inherit=True)
