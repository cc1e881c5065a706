"""Imports the solution as a module, after the problem's given code."""

from __future__ import annotations

import sys
from types import CodeType, ModuleType, TracebackType

from . import protocol

# The frames of the launcher and of this package, which must not cost the solution any depth.
OWN_FRAMES = 12


def compiled(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def load(name: str, has_given: bool, code: CodeType | None = None) -> ModuleType:
    """`code` stands in for the solution's own, when that is being traced."""
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = protocol.SOURCE_PATH
    if has_given:
        exec(compiled(protocol.GIVEN_PATH), vars(module))
    exec(code or compiled(protocol.SOURCE_PATH), vars(module))
    return module


def own_part(traceback: TracebackType | None) -> TracebackType | None:
    """A traceback without the frames of this package that lead to the solution."""
    while traceback and traceback.tb_frame.f_globals.get("__package__") == __package__:
        traceback = traceback.tb_next
    return traceback
