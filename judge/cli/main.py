"""The entry point of `cairn`, which runs the chosen subcommand.

It may need only the standard library, so that `submit` and `pull` run anywhere.
"""

import argparse
import gc
import importlib
import io
import os
import signal
import sys
from typing import NoReturn

from grader.errors import StatedError
from judge.cli.arguments import make_parser
from judge.cli.failure import COULD_NOT
from judge.infra.stopping import interrupted_by

# By number, as Windows has no SIGPIPE.
BROKEN_PIPE = 128 + 13
STANDALONE = ("submit", "pull", "companion", "test")
# At Python's default of 700, a tenth of the start-up time goes to garbage collection.
COLLECT_AFTER_OBJECTS = 20_000


def parse(words: list[str]) -> argparse.Namespace:
    if words[:1] == ["test"]:
        return argparse.Namespace(command="test", pytest_arguments=words[1:])
    return make_parser().parse_args(words)


def run_command(arguments: argparse.Namespace) -> int:
    if sys.platform == "linux" and os.geteuid() == 0 and arguments.command not in STANDALONE:
        importlib.import_module("judge.cli.identity").leave_root(arguments.command)
    # Only the chosen command is loaded: grading a file should not wait for Django.
    module = getattr(arguments, "module", arguments.command)
    status: int = importlib.import_module(f"judge.cli.{module}").run(arguments)
    return status


def main() -> NoReturn:
    arguments = parse(sys.argv[1:])
    gc.set_threshold(COLLECT_AFTER_OBJECTS)
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # Windows pipes are not UTF-8.
    try:
        # Sandboxes and temporary folders are then tidied away, as on Ctrl-C.
        with interrupted_by([signal.SIGTERM], lambda number: SystemExit(128 + number)):
            status = run_command(arguments)
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = BROKEN_PIPE
    except (StatedError, OSError) as error:
        print(f"cairn: {' '.join(str(error).splitlines())}", file=sys.stderr)
        status = COULD_NOT
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    gc.freeze()  # Taking Django apart would add a sixth to a short command.
    sys.exit(status)
