"""Runs a `cairn` command, and has it signalled as it enters a function for the Nth time.

python killing.py SIGNAL FUNCTION N COMMAND...
"""

import os
import signal
import sys
from pathlib import Path


def killed_at(function, count=1, number=signal.SIGKILL):
    return [sys.executable, "-I", __file__, str(int(number)), function, str(count)]


if __name__ == "__main__":
    number, function, left = int(sys.argv.pop(1)), sys.argv.pop(1), int(sys.argv.pop(1))

    def watch(frame, event, argument):
        global left
        if frame.f_code.co_qualname == function and not (left := left - 1):
            sys.settrace(None)
            os.kill(os.getpid(), number)

    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
    from judge.cli.main import main

    sys.settrace(watch)
    main()
