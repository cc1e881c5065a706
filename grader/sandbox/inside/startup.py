"""Run by sitecustomize in every Python of a sandbox, before the script is opened."""

from __future__ import annotations

import os
import sys

from . import exception_report, module_patches, protocol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CAPPED_RECURSION = ((3, 12), (3, 13))


def main() -> None:
    # PYTHONPATH only served to find this hook; libraries belong after the standard ones.
    libraries = os.environ.pop("PYTHONPATH")
    sys.path.remove(libraries)
    sys.path.append(libraries)
    module_patches.install()
    if sys.implementation.name == "cpython" and sys.version_info[:2] in CAPPED_RECURSION:
        __import__("recursion", globals(), level=1).install()
    if protocol.CONTROL_VARIABLE in os.environ:
        sys.path_hooks.insert(0, pause_before_the_script)
    else:
        # An interpreter that was started cold, inside a run.
        exception_report.install()
        if protocol.LINE_BUFFERED in os.environ:
            sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        if mode := os.environ.pop(protocol.PROMPTS, ""):
            getattr(__import__("prompts", globals(), level=1), mode)()


def pause_before_the_script(path: str) -> Any:
    """A path hook that turns this process into the warm interpreter, and returns only in its forks.

    CPython's last step before it opens a script is to ask the path hooks whether it is a zip.
    """
    if os.path.basename(path) != protocol.SOURCE_NAME:
        raise ImportError
    try:
        sys.path_hooks.remove(pause_before_the_script)
        del os.environ["LD_BIND_NOW"]
        descriptors = os.environ.pop(protocol.CONTROL_VARIABLE).split(",")
        warm = __import__("warm", globals(), level=1)
        warm.WarmInterpreter(*map(int, descriptors)).serve()
    except BaseException as error:
        # Python would shrug off a failed hook and go on to the script, with no sandbox.
        try:
            print(f"the warm interpreter failed: {error!r}", file=sys.stderr, flush=True)
        finally:
            os._exit(1)
    return None
