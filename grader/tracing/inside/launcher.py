"""Runs the solution as the main module, in the launcher's place."""

from __future__ import annotations

import os
import sys
from types import CodeType, ModuleType

from . import protocol


def read_source() -> bytes:
    with open(protocol.SOURCE_PATH, "rb") as file:
        return file.read()


def run_as_main(code: CodeType) -> None:
    if os.path.exists(protocol.CALLER_PATH):
        __import__("_exercise.calls").calls.traced_code.append(code)
        with open(protocol.CALLER_PATH, "rb") as file:
            return exec(file.read(), {})
    launcher, module = sys.modules["__main__"], ModuleType("__main__")
    vars(module).update(item for item in vars(launcher).items() if item[0].startswith("__"))
    sys.modules[f"{protocol.PACKAGE}.launcher"], sys.modules["__main__"] = launcher, module
    exec(code, vars(module))
