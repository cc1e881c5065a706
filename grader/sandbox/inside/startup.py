"""Run by sitecustomize in every Python of a sandbox, before the script is opened."""

import os
import sys

from . import adapting, protocol, reporting


def main() -> None:
    # PYTHONPATH only served to find this hook; libraries belong after the standard ones.
    libraries = os.environ.pop("PYTHONPATH")
    sys.path.remove(libraries)
    sys.path.append(libraries)
    descriptors = os.environ.pop(protocol.CONTROL_VARIABLE, "")
    if not descriptors:
        # An interpreter that was started cold, inside a run.
        adapting.install()
        reporting.install()
        return
    try:
        warm = __import__("warm", globals(), level=1)
        interpreter = warm.WarmInterpreter(*map(int, descriptors.split(",")))
        adapting.install()
        interpreter.serve()
    except BaseException as error:
        # Python would shrug off a failed hook and run the script with no sandbox.
        try:
            print(f"the warm interpreter failed: {error!r}", file=sys.stderr, flush=True)
        finally:
            os._exit(1)
