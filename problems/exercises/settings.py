"""Checks the settings of a problem that asks for a function, or has rules on the code."""

import keyword
import re
from collections.abc import Iterable

from grader.exercises.inside.rules import CONSTRUCTS, is_rule

# The tests' own process needs these for itself.
TAKEN_MODULES = "builtins doctest importlib inspect json os pytest random sys types unittest"
# Typed in place of a list of libraries, it allows only the standard library.
NO_LIBRARIES = "none"


def rules_in(listed: Iterable[object]) -> tuple[str, ...]:
    """Rules as people type them, such as `sorted()`, in their usual form."""
    rules = (" ".join(str(each).split()).removesuffix("()") for each in listed)
    return tuple(dict.fromkeys(filter(None, rules)))


def fault_in_rules(rules: Iterable[str]) -> str:
    for rule in rules:
        if not is_rule(rule):
            return (
                f"“{rule[:60]}” is no rule; give a built-in such as sorted, a method such as "
                f".sort, a module as import heapq, or one of {', '.join(CONSTRUCTS)}"
            )
    return ""


def fault_in_module(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name) or len(name) > 100:
        return f"“{name[:100]}” is not a module's name; use letters, digits and _, with no .py"
    if name in TAKEN_MODULES.split() or name.startswith("_"):
        return f"a solution cannot be called {name}, as the tests need that name themselves"
    return ""


def names_in(listed: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, listed))))


def fault_in_libraries(names: Iterable[str]) -> str:
    for name in names:
        if not re.fullmatch(r"[A-Za-z][\w.-]{0,99}", name):
            return f"“{name[:60]}” is not a library's name; give names such as numpy"
    return ""
