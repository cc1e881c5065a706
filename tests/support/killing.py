"""Runs a `cairn` command, and has it signalled as it enters a function for the Nth time.

python killing.py SIGNAL FUNCTION N SENDER COMMAND...
"""

import os
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path


def plainly(number):
    os.kill(os.getpid(), number)


def in_a_query(number):
    """SQLite drops what the signal's handler raises."""
    with closing(sqlite3.connect(":memory:")) as database, suppress(sqlite3.OperationalError):
        database.create_function("send", 1, signal.raise_signal)
        database.execute("SELECT send(?)", [int(number)])


def killed_at(function, count=1, number=signal.SIGKILL, sender=plainly):
    return [sys.executable, "-I", __file__, str(int(number)), function, str(count), sender.__name__]


if __name__ == "__main__":
    number, function, left = int(sys.argv.pop(1)), sys.argv.pop(1), int(sys.argv.pop(1))
    send = globals()[sys.argv.pop(1)]
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may run under nohup.

    def counted(original):
        def call(*arguments, **named):
            global left
            if not (left := left - 1):
                send(number)
            return original(*arguments, **named)

        return call

    # Wrapped as its module loads, before another can import it. Tracing would be far slower.
    def load(loader, module, usual=SourceFileLoader.exec_module):
        usual(loader, module)
        first, _, method = function.partition(".")
        if getattr(found := vars(module).get(first), "__module__", None) == module.__name__:
            owner, name = (found, method) if method else (module, first)
            setattr(owner, name, counted(getattr(owner, name)))

    SourceFileLoader.exec_module = load
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
    from judge.cli.main import main

    main()
