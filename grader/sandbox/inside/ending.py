"""Skips the interpreter's finalisation, which costs more than a small test, when it cannot matter.

Nothing is imitated: if anything could tell the difference, the real finalisation runs.
"""

from __future__ import annotations

import _io
import _weakref
import atexit
import gc
import sys
from os import _exit

from . import kernel

# A larger heap is finalised as usual, so that listing its objects adds nothing to its peak.
MOST_NEW_BLOCKS = 100_000
READERS = (_io.BufferedReader, _io.BytesIO, _io.StringIO)
REFERENCES = (_weakref.ReferenceType, _weakref.ProxyType, _weakref.CallableProxyType)
GENERATOR = type(_ for _ in ())
BUILT_IN: type = type(len)
# Their callbacks only tidy the interpreter's own caches.
CACHE_MODULES = ("_weakrefset", "_frozen_importlib", "importlib._bootstrap")


def install() -> None:
    """Call after gc.freeze(), so that the collector lists only what the program made."""
    main = vars(sys.modules["__main__"])
    stdout, stderr = sys.stdout, sys.stderr
    most_blocks = sys.getallocatedblocks() + MOST_NEW_BLOCKS
    flush_c_streams = kernel.libc.fflush
    # Goes missing from the collector's list if the program hides objects with gc.freeze().
    canary = Canary()

    def end() -> None:
        try:
            if (
                # CPython removes __file__ when the script runs off its end, but not on SystemExit.
                "__file__" not in main
                and "__loader__" in main
                and "last_value" not in vars(sys)
                and sys._getframe().f_back is None
                and sys.stdout is stdout
                and sys.stderr is stderr
                and sys.getallocatedblocks() < most_blocks
                and nothing_to_finalise(canary)
            ):
                stdout.flush()
                stderr.flush()
                flush_c_streams(None)
                _exit(0)
        except Exception:
            pass
        gc.unfreeze()

    # Handlers run last first, so these follow all of the program's own.
    atexit.register(end)


class Canary:
    pass


def nothing_to_finalise(canary: Canary) -> bool:
    objects = gc.get_objects()
    kinds = set(map(type, objects))
    if type(canary) not in kinds:
        return False
    suspects = {kind for kind in kinds if issubclass(kind, REFERENCES) or has_destructor(kind)}
    return not suspects or all(is_inert(item) for item in objects if type(item) in suspects)


def has_destructor(kind: type) -> bool:
    # Not hasattr(), which could run a metaclass's code.
    for base in kind.__mro__:  # noqa: SIM110 (a generator would be one more object to judge)
        if "__del__" in base.__dict__:
            return True
    return False


def is_inert(item: object) -> bool:
    kind = type(item)
    if kind in READERS:
        return True
    if type(item) is _io.TextIOWrapper or type(item) is _io.FileIO:
        raw = item.buffer if type(item) is _io.TextIOWrapper else item
        return type(raw) in READERS or type(raw) is _io.FileIO
    if kind is GENERATOR:
        # A generator expression cannot hold a finally block.
        return item.gi_code.co_name == "<genexpr>"  # type: ignore[attr-defined, no-any-return]
    if isinstance(item, _weakref.ReferenceType) and kind is _weakref.ReferenceType:
        callback = item.__callback__
        return (
            callback is None
            or (isinstance(callback, BUILT_IN) and callback.__name__ == "_destroy")
            or getattr(callback, "__module__", None) in CACHE_MODULES
        )
    return False
