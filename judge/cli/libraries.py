"""`cairn libraries`: lists, adds and removes the Python packages that solutions may import."""

import argparse
import dataclasses
import io

from grader import runner
from grader.compiler import prepare
from grader.languages.catalog import PYTHON
from grader.languages.runnable import Runnable
from grader.sandbox.detect import detect_host
from grader.sandbox.launch import Host
from grader.sandbox.libraries import Library, added_libraries, libraries_for, usual_libraries
from grader.slot import Slot
from grader.tasks import Limits, Program
from grader.verdicts import Verdict
from judge.cli.failure import ALL_WELL, CommandFailed
from judge.cli.texts import printable
from judge.infra import config
from judge.infra.data_folder import make_data_folder
from judge.operations.libraries import Installer

IMPORT_LIMITS = Limits(time_ms=60_000, memory_mib=4096)


def run(arguments: argparse.Namespace) -> int:
    if bool(arguments.names) == (arguments.action == "list"):
        raise CommandFailed(
            "give names only after add or remove, as in: cairn libraries add pandas"
        )
    folder = config.libraries_folder()
    host = detect_host(config.solutions_python(), [config.data_folder()], folder)
    if arguments.action != "list":
        make_data_folder(config.data_folder())
        installer = Installer(host.interpreter, folder, lambda new: try_importing(host, new))
        (installer.add if arguments.action == "add" else installer.remove)(arguments.names)
    added = added_libraries(folder)[0]
    for each in libraries_for(host.interpreter, folder):
        origin = "added" if each in added else "comes with Cairn"
        print(f"{each.name} {each.version}: import {', '.join(each.modules)} ({origin})")
    return ALL_WELL


def try_importing(host: Host, added: list[Library]) -> None:
    """Refuses libraries unless a solution can really import each, in the sandbox."""
    every = {each.name: each for each in (*usual_libraries(host.interpreter), *added)}
    with Slot(dataclasses.replace(host, libraries=tuple(every.values()))) as slot:
        for each in added:
            runnable = prepare(slot, Program(PYTHON.key, f"import {each.modules[0]}"))
            assert isinstance(runnable, Runnable)
            tried = runner.run(slot, runnable, b"", IMPORT_LIMITS, io.BytesIO())
            if tried.verdict is not Verdict.AC:
                reason = tried.stderr.strip().rpartition("\n")[2] or tried.ending.describe()
                raise CommandFailed(
                    f"{each.name} cannot be imported in the sandbox, so nothing has changed: "
                    f"{printable(reason)}"
                )
