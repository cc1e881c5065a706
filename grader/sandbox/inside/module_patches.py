"""Adjusts a few standard modules as they are imported, so that none need be loaded in advance."""

from __future__ import annotations

import sys

from . import exception_report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any


def make_anonymous_maps_private(module: Any) -> None:
    """Makes mmap.mmap(-1, n) private, which to a single process is the same as shared.

    The sandbox refuses shared anonymous memory, the default, as it can be held without being
    counted.
    """
    original = module.mmap
    protection = {module.ACCESS_READ: module.PROT_READ}

    class mmap(original):  # type: ignore[misc, valid-type]
        def __new__(cls, fileno: int, length: int, *arguments: int, **options: int) -> Any:
            if fileno != -1:
                return original.__new__(cls, fileno, length, *arguments, **options)
            for name, value in enumerate(arguments):
                options[("flags", "prot", "access", "offset")[name]] = value
            options["flags"] = options.get("flags", 0) & ~module.MAP_SHARED | module.MAP_PRIVATE
            if (access := options.pop("access", None)) in protection:
                options["prot"] = protection[access]
            return original.__new__(cls, fileno, length, **options)

    mmap.__module__, mmap.__qualname__ = "mmap", "mmap"
    module.mmap = mmap


def send_messages_plainly(module: Any) -> None:
    """Makes socket.sendmsg use send() for plain bytes, which is all that asyncio needs.

    The sandbox refuses sendmsg, which can park descriptors in a socket.
    """
    original = module.socket.sendmsg

    def sendmsg(self: Any, buffers: Any, ancdata: Any = (), flags: int = 0, *address: Any) -> Any:
        if ancdata or address:
            return original(self, buffers, ancdata, flags, *address)
        return self.send(b"".join(buffers), flags)

    module.socket.sendmsg = sendmsg


ADAPTERS = {
    "mmap": make_anonymous_maps_private,
    "socket": send_messages_plainly,
    "threading": exception_report.watch_threads,
}


class Adapter:
    """An import hook that lets the usual loader import a module, and then patches the module."""

    def __init__(self) -> None:
        self.loaders: dict[str, Any] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in ADAPTERS:
            return None
        for finder in sys.meta_path:
            if finder is not self and (spec := finder.find_spec(name, None)):
                self.loaders[name] = spec.loader
                spec.loader = self  # type: ignore[assignment]
                return spec
        return None

    def create_module(self, spec: Any) -> Any:
        spec.loader = self.loaders[spec.name]
        try:
            return spec.loader.create_module(spec)
        finally:
            spec.loader = self

    def exec_module(self, module: ModuleType) -> None:
        loader = module.__loader__ = module.__spec__.loader = self.loaders[module.__name__]  # type: ignore[union-attr]
        loader.exec_module(module)
        ADAPTERS[module.__name__](module)


def install() -> None:
    for name, adapt in ADAPTERS.items():
        if name in sys.modules:
            adapt(sys.modules[name])
    sys.meta_path.insert(0, Adapter())
