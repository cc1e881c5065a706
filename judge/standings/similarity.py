"""Finds solutions whose code is alike once names, comments and layout are left out."""

import builtins
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, String, is_token_subtype

RUN_TOKENS = 7
# Honest solutions that are shorter than this are often the same.
MIN_TOKENS = 32
MIN_SHARED_RUNS = 16
MIN_SHARE = 0.6
# A run that a quarter of the solutions have, within these bounds, is just how it is solved.
COMMON_FROM, ALWAYS_COMMON_FROM = 10, 30
CALLS = frozenset(name for each in (builtins, str, list, dict, set) for name in dir(each))

Shape = tuple[str, ...]


@dataclass(frozen=True)
class Likeness:
    first: int
    second: int
    # The share of the shorter solution's uncommon runs that the other has too.
    share: float


def shapes_by_line(source: str, syntax: str) -> list[Shape]:
    """Each line's tokens, without comments, and with names and strings made all alike.

    A lexer can take minutes, so pages call this through a helper process.
    """
    tokens: list[tuple[int, Any, str]] = []
    line = 0
    for kind, text in get_lexer_by_name(syntax, stripnl=False).get_tokens(source):
        if text.strip() and not any(is_token_subtype(kind, each) for each in (Comment, String.Doc)):
            tokens.append((line, kind, text))
        line += text.count("\n")
    lines: list[list[str]] = [[] for _ in range(line + 1)]
    for (at, kind, text), (_, _, following) in pairwise([*tokens, (0, Name, "")]):
        if is_token_subtype(kind, String):
            # Lexers cut a string into pieces.
            lines[at] += ['"'] * (lines[at][-1:] != ['"'])
        elif is_token_subtype(kind, Name) and not (text in CALLS and following == "("):
            lines[at].append("_")
        elif text not in ("(", ")"):  # Adding some is the easiest disguise.
            lines[at].append(text)
    return list(map(tuple, lines))


def shape_of(source: str, syntax: str) -> Shape:
    return tuple(token for line in shapes_by_line(source, syntax) for token in line)


def runs_in(shape: Shape) -> set[Shape]:
    return {shape[at : at + RUN_TOKENS] for at in range(len(shape) - RUN_TOKENS + 1)}


def alike(shapes: Mapping[int, Shape], starter: Shape = ()) -> list[Likeness]:
    """The pairs that are alike, closest first. What is in the `starter` code counts for nothing.

    Equal shapes are each paired with their lowest key.
    """
    holders: dict[Shape, list[int]] = defaultdict(list)
    for key, shape in sorted(shapes.items()):
        if len(shape) - len(starter) >= MIN_TOKENS:
            holders[shape].append(key)
    found = [Likeness(first, each, 1) for first, *others in holders.values() for each in others]
    runs: dict[Shape, list[int]] = defaultdict(list)
    handed_out = runs_in(starter)
    for shape, (key, *_) in holders.items():
        for run in runs_in(shape) - handed_out:
            runs[run].append(key)
    common_from = min(max(COMMON_FROM, len(holders) // 4), ALWAYS_COMMON_FROM)
    telling = [keys for keys in runs.values() if len(keys) < common_from]
    sizes = Counter(key for keys in telling for key in keys)
    shared = Counter(pair for keys in telling for pair in combinations(keys, 2))
    for (first, second), count in shared.items():
        share = count / min(sizes[first], sizes[second])
        if count >= MIN_SHARED_RUNS and share >= MIN_SHARE:
            found.append(Likeness(first, second, share))
    return sorted(found, key=lambda each: (-each.share, each.first, each.second))
