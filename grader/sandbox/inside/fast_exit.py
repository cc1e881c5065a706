"""Skips the interpreter's finalisation, which costs more than a small test, when it cannot matter.

Nothing is imitated: if anything could tell the difference, the real finalisation runs.
"""

from __future__ import annotations

import _io
import _weakref
import atexit
import ctypes
import gc
import sys
from itertools import repeat
from operator import is_
from os import _exit
from types import BuiltinFunctionType, FrameType, GeneratorType

from . import kernel

# A larger heap is finalised as usual, so that listing its objects adds nothing to its peak.
MAX_NEW_BLOCKS = 100_000
READERS = (_io.BufferedReader, _io.BytesIO, _io.StringIO)
REFERENCES = (_weakref.ReferenceType, _weakref.ProxyType, _weakref.CallableProxyType)
# Their callbacks only tidy the interpreter's own caches.
CACHE_MODULES = ("_weakrefset", "_frozen_importlib", "importlib._bootstrap")
MODULE_RETURN = compile("", "", "exec").co_code[-2]

script_frames: list[FrameType] = []
usual_code = vars(SystemExit)["code"]
# The status of the SystemExit that ended the script, once that is known.
exit_status: list[int | None] = [None]


class Canary:
    """A marker that vanishes from gc.get_objects() if the program calls gc.freeze()."""


def watch_for_script() -> None:
    """Keeps the script's frame, by a profiler that removes itself before the first line runs."""
    sys.setprofile(keep_script_frame)


def keep_script_frame(frame: FrameType, event: str, detail: object) -> None:
    if (
        event == "call"
        and frame.f_back is None
        and frame.f_globals is vars(sys.modules["__main__"])
    ):
        sys.setprofile(None)
        script_frames.append(frame)


def ran_off_its_end() -> bool:
    """Whether the script ended by reaching its last line.

    This also lets go of the script's frame, which would keep its variables alive.
    """
    frame = script_frames.pop() if script_frames else None
    return frame is not None and frame.f_code.co_code[frame.f_lasti] == MODULE_RETURN


def noted_code(exit: SystemExit) -> object:
    """Stands in for SystemExit.code, which CPython reads, with no frame left, as it ends."""
    code = usual_code.__get__(exit)
    is_plain = code is None or (type(code) is int and 0 <= code < 256)
    if is_plain and sys._getframe().f_back is None and exit_status[0] is None:
        exit_status[0] = code or 0
    return code


def set_code_attribute(descriptor: object) -> None:
    gc.get_referents(vars(SystemExit))[0]["code"] = descriptor
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(SystemExit))


def leave_exit_status_alone() -> None:
    set_code_attribute(usual_code)


def install() -> None:
    """Registers the exit handler that skips finalisation.

    Call it after gc.freeze(), so that the collector lists only what the program made.
    """
    system, modules = vars(sys), sys.modules
    stdout, stderr = sys.stdout, sys.stderr
    max_blocks = sys.getallocatedblocks() + MAX_NEW_BLOCKS
    frozen_by_us = gc.get_freeze_count()
    flush_c_streams = kernel.libc.fflush
    keep_forever = ctypes.pythonapi.Py_IncRef

    def end(canary: Canary) -> None:
        if sys._getframe().f_back is not None:
            return  # The program ran the exit handlers itself, and is not ending.
        has_run_off = ran_off_its_end()
        status = None if "last_value" in system else 0 if has_run_off else exit_status[0]
        if sys.getallocatedblocks() > max_blocks:
            if gc.get_freeze_count() <= frozen_by_us:
                gc.unfreeze()
            return
        objects = gc.get_objects()
        if not any(map(is_, objects, repeat(canary))):
            return
        try:
            can_skip = sys.stdout is stdout and sys.stderr is stderr and all_inert(objects)
            if can_skip:
                stdout.flush()
                stderr.flush()
        except Exception:
            can_skip = False
        if not can_skip:
            gc.unfreeze()
        elif status is not None:
            flush_c_streams(None)
            _exit(status)
        else:
            # Only CPython knows the exit status. It can at least be spared taking modules apart.
            keep_forever(ctypes.py_object(modules.copy()))
            modules.clear()

    set_code_attribute(property(noted_code, usual_code.__set__, usual_code.__delete__))
    # Handlers run last first, so this follows all of the program's own.
    atexit.register(end, Canary())


def all_inert(objects: list[object]) -> bool:
    kinds = set(map(type, objects))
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
    if kind is _io.FileIO:
        return True
    if type(item) is _io.TextIOWrapper:
        # It holds text that was written and not yet passed on.
        return type(item.buffer) is _io.BufferedReader
    if isinstance(item, GeneratorType):
        # A generator expression cannot hold a finally block.
        return item.gi_code.co_name == "<genexpr>"
    if isinstance(item, _weakref.ReferenceType) and kind is _weakref.ReferenceType:
        callback = item.__callback__
        return (
            callback is None
            or (isinstance(callback, BuiltinFunctionType) and callback.__name__ == "_destroy")
            or getattr(callback, "__module__", None) in CACHE_MODULES
        )
    return False
