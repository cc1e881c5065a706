import argparse
import importlib
import os
import signal
import sys
from typing import NoReturn

from grader.sandbox.errors import SandboxError
from grader.tools import ToolError
from judge.cli.arguments import make_parser
from judge.cli.failure import COULD_NOT, CommandFailed
from judge.config import ConfigError
from problems.definition import ProblemError


def parse(words: list[str]) -> argparse.Namespace:
    if words[:1] == ["test"]:
        return argparse.Namespace(command="test", pytest_arguments=words[1:])
    return make_parser().parse_args(words)


def main() -> NoReturn:
    arguments = parse(sys.argv[1:])
    # Sandboxes and temporary folders are then tidied away, as on Ctrl-C.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        # Only the chosen command is loaded: grading a file should not wait for Django.
        module = getattr(arguments, "module", arguments.command)
        status = importlib.import_module(f"judge.cli.{module}").run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 128 + signal.SIGPIPE
    except (CommandFailed, ConfigError, ProblemError, SandboxError, ToolError, OSError) as error:
        print(f"cairn: {' '.join(str(error).splitlines())}", file=sys.stderr)
        status = COULD_NOT
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    sys.exit(status)
