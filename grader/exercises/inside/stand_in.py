"""The test file's side: a stand-in for the solution's module, and the guard on all that it asks."""

from __future__ import annotations

import builtins
import random
import sys
import time
import types
import unittest
from importlib.machinery import ModuleSpec
from typing import Any

from . import handles
from .operations import OPERATIONS
from .peer import VALUE, Peer

# Through any of these the solution could reach the test's code, its answers or its result.
NEVER_SENT = (types.FrameType, types.CodeType, unittest.TestCase, unittest.TestResult)
READABLE_SPECIALS = ("__name__", "__qualname__", "__doc__")
# Stands for the class of an object that was handed over. Calling that could open any file.
WITHHELD = object()
UNCHANGEABLE = (type, types.FunctionType, types.ModuleType)
ORIGINALS = {"print": print, "open": open}
UNPATCHABLE = {k: x for k, x in vars(builtins).items() if k not in (*ORIGINALS, "input")}


class Client(Peer):
    is_guarded = True

    def __init__(self, own_modules: list[str], offered: list[str]) -> None:
        super().__init__(own_modules)
        self.offered = offered
        # The CPU time that requests have cost this side. They cost the solution about as much.
        self.link_s = 0.0
        # The keys of what the test gave, as against classes that only describe such objects.
        self.handed: set[int] = set()
        self.is_replying = False
        self.is_seeded = False
        original = random.seed

        def seed(*arguments: Any, **named: Any) -> None:
            original(*arguments, **named)
            self.is_seeded = True

        random.seed = seed

    def request(self, operation: str, *arguments: object) -> Any:
        if not UNPATCHABLE.items() <= vars(builtins).items():
            name = next(key for key, each in UNPATCHABLE.items() if vars(builtins).get(key) != each)
            raise AssertionError(
                f"A patch of the built-in {name} does not reach the solution. Use a rule instead."
            )
        started = time.process_time()
        try:
            return super().request(operation, *arguments)
        finally:
            self.link_s += 0 if self.depth else time.process_time() - started

    def send(self, kind: int, value: object) -> None:
        self.is_replying = kind == VALUE
        super().send(kind, value)

    def encode(self, value: Any) -> Any:
        return None if type(value) is types.TracebackType else super().encode(value)

    def encode_object(self, value: Any) -> list[Any]:
        kind = type(value)
        is_reached = self.is_replying and issubclass(kind, (type, types.ModuleType))
        is_handed = self.object_keys.get(id(value)) in self.handed or handles.is_handle(value)
        if issubclass(kind, NEVER_SENT) or (is_reached and not is_handed):
            raise TypeError(f"a test's {kind.__name__} cannot be given to the solution")
        encoded = super().encode_object(value)
        if id(value) in self.object_keys:
            self.handed.add(self.object_keys[id(value)])
        return encoded

    def own_at(self, key: int) -> object:
        own = self.own[key]
        if key in self.handed or (isinstance(own, type) and issubclass(own, BaseException)):
            return own
        return WITHHELD

    def perform(self, operation: str, arguments: list[Any]) -> object:
        if operation == "input":
            return input(*arguments[:1])
        if operation == "stdin" and arguments[0] in ("read", "readline"):
            return getattr(sys.stdin, arguments[0])(arguments[1])
        target = arguments[0]
        # Plain values are refused too: a string's format() reads any attribute of its arguments.
        if self.object_keys.get(id(target)) not in self.handed or handles.is_handle(target):
            raise TypeError("the solution may use only what the test gave it, and not its class")
        if operation in ("get", "set", "delete"):
            name = arguments[1]
            is_public = type(name) is str and not name.startswith("_")
            if operation == "get" and type(name) is str and name in READABLE_SPECIALS:
                return getattr(target, name)
            if not is_public or (operation != "get" and isinstance(target, UNCHANGEABLE)):
                raise AttributeError(f"{name!r} of a test's object is not open to the solution")
        if operation == "special" and type(arguments[1]) is not str:
            raise TypeError("a method is named by a string")
        if operation == "signature":
            # Its defaults may hold the answer, as in `lambda x, expected=3`.
            listed: Any = OPERATIONS[operation](target)
            return [(name, kind, (None,) * len(default)) for name, kind, default in listed]
        return OPERATIONS[operation](*arguments)

    def asides(self) -> list[Any]:
        self.is_replying = False
        now = {name: getattr(builtins, name) for name in ORIGINALS}
        patches = tuple((name, each) for name, each in now.items() if each is not ORIGINALS[name])
        state, self.is_seeded = random.getstate() if self.is_seeded else None, False
        return [patches, state]

    def take_asides(self, asides: list[Any]) -> None:
        for stream, text in zip((sys.stdout, sys.stderr), asides, strict=True):
            if type(text) is not str:
                raise ValueError("only text can be printed")
            if text:
                stream.write(text.encode(errors="replace").decode())


class StandIn(types.ModuleType):
    # Its attributes are those of the solution's module, each time that one is asked for.

    @property
    def __doc__(self) -> Any:  # type: ignore[override]
        return self.__getattr__("__doc__")

    def __getattr__(self, name: str) -> Any:
        module = vars(self).get(handles.LINK)
        if module is None or name in ("__path__", "__file__"):
            raise AttributeError(name)
        if name == "__all__":
            defined = dir(module)
            return [each for each in handles.link_of(module)[0].offered if each in defined]
        return getattr(module, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__"):
            vars(self)[name] = value
        else:
            setattr(vars(self)[handles.LINK], name, value)

    def __delattr__(self, name: str) -> None:
        delattr(vars(self)[handles.LINK], name)

    def __dir__(self) -> list[str]:
        return dir(vars(self)[handles.LINK])


class Finder:
    """Makes `import NAME` import the solution in its own sandbox, and give a stand-in for it."""

    def __init__(self, name: str, client: Client) -> None:
        self.name, self.client = name, client

    def install(self) -> None:
        sys.modules.pop(self.name, None)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == self.name else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> types.ModuleType:
        return StandIn(spec.name)

    def exec_module(self, module: types.ModuleType) -> None:
        remote = self.client.request("import", tuple(self.client.own_modules))
        if not handles.is_handle(remote):
            raise ImportError(f"{self.name} did not load")
        vars(module)[handles.LINK] = remote
