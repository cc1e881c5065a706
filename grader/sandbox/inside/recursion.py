"""Lets sys.setrecursionlimit govern recursion through C code, on CPython 3.12 and 3.13.

Those two count calls through C, such as to a cached function or from sum() into a generator,
against a fixed allowance. It is a number in each thread's state, so it is raised there, and
functools and the rest stay as they are.
"""

from __future__ import annotations

import _thread
import _weakref
import ctypes
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Units of the allowance for each frame. A cached call takes three, and each C wrapper one more.
UNITS_PER_FRAME = 6
# More than any stack holds, and safe for CPython's compiler to multiply.
MAX_UNITS = 1 << 28
# The counter is among the first fields of a thread's state.
SEARCHED_INTS = 24
THREAD_STARTERS = ("start_new_thread", "start_new", "start_joinable_thread")

thread_state = ctypes.PYFUNCTYPE(ctypes.c_size_t)(("PyThreadState_Get", ctypes.pythonapi))


def find_counter() -> int:
    """The offset of the C recursion counter in a thread's state.

    It is found by entering a C call and seeing which field goes down.
    """
    fields = (ctypes.c_int * SEARCHED_INTS).from_address(thread_state())
    before = fields[:]
    ctypes.pythonapi.Py_EnterRecursiveCall(b"")
    during = fields[:]
    ctypes.pythonapi.Py_LeaveRecursiveCall()
    (index,) = (at for at, value in enumerate(before) if during[at] == value - 1)
    return index * ctypes.sizeof(ctypes.c_int)


class Allowance:
    def __init__(self) -> None:
        self.offset = find_counter()
        self.usual_units = ctypes.c_int.from_address(thread_state() + self.offset).value
        self.extra_units = 0
        # Only its own thread holds a counter, so none outlives the state that it points into.
        self.own = _thread._local()
        self.counters: dict[int, Any] = {}

    def admit_thread(self) -> None:
        address = thread_state() + self.offset
        counter = self.own.counter = ctypes.c_int.from_address(address)
        self.counters[address] = _weakref.proxy(counter)
        counter.value += self.extra_units

    def cover(self, frames: int) -> None:
        more = min(frames * UNITS_PER_FRAME, MAX_UNITS) - self.usual_units - self.extra_units
        if more > 0:
            self.extra_units += more
            for counter in list(self.counters.values()):
                try:  # noqa: SIM105 (contextlib would make every fork dearer)
                    counter.value += more
                except ReferenceError:
                    pass


class ThreadEntry:
    """Wraps a new thread's function, to raise that thread's allowance before it starts."""

    def __init__(self, function: Callable[..., object], allowance: Allowance) -> None:
        self.function = function
        self.allowance = allowance

    @property
    def __call__(self) -> Callable[..., object]:
        # As a property, it has returned before the function starts, and adds no frame below it.
        self.allowance.admit_thread()
        return self.function

    def __repr__(self) -> str:
        return repr(self.function)


def with_allowance(start: Callable[..., object], allowance: Allowance) -> Callable[..., object]:
    def start_thread(function: Any, /, *arguments: Any, **options: Any) -> object:
        entry = ThreadEntry(function, allowance) if callable(function) else function
        return start(entry, *arguments, **options)

    return start_thread


def install() -> None:
    allowance = Allowance()
    allowance.admit_thread()
    allowance.cover(sys.getrecursionlimit())
    set_limit = sys.setrecursionlimit

    def setrecursionlimit(limit: int, /) -> None:
        set_limit(limit)
        allowance.cover(sys.getrecursionlimit())

    sys.setrecursionlimit = setrecursionlimit
    for name in THREAD_STARTERS:
        if start := getattr(_thread, name, None):
            setattr(_thread, name, with_allowance(start, allowance))
            # ctypes may have imported threading, which keeps a name of its own for the starter.
            if hasattr(threading := sys.modules.get("threading"), f"_{name}"):
                setattr(threading, f"_{name}", getattr(_thread, name))
