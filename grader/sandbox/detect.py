"""Finds out which layers of the sandbox this host offers, and refuses a host with too few."""

import dataclasses
import platform
import sys
from collections.abc import Iterable
from pathlib import Path

from grader.sandbox import interpreter, launch, syscalls
from grader.sandbox.errors import CannotSandbox
from grader.sandbox.folder import SandboxFolder
from grader.sandbox.inside import landlock, protocol
from grader.sandbox.launch import Host
from grader.sandbox.libraries import libraries_for
from grader.sandbox.profile import Profile

OLDEST_PYTHON = (3, 11)
MACHINES = ("x86_64", "aarch64")
# Where Cairn is installed, bundled problems and their solutions included.
CAIRN_CODE = Path(__file__).resolve().parents[2]


def survey_host(python: str = "", private: Iterable[Path] = (), added: Path | None = None) -> Host:
    """Finds out what this host offers to sandboxes.

    `python` is to run the solutions (default: this interpreter). `private` folders stay unreadable.
    `added` is the folder of the libraries that an admin has added.
    """
    if sys.platform != "linux":
        raise CannotSandbox("grading needs Linux; on macOS or Windows, use Docker or WSL 2")
    if platform.machine() not in MACHINES:
        raise CannotSandbox(f"grading needs an x86-64 or ARM64 machine, not {platform.machine()}")
    syscalls.libseccomp()
    found = interpreter.inspect(python or sys.executable)
    if found.implementation != "cpython" or found.version < OLDEST_PYTHON:
        raise CannotSandbox(
            f"solutions need CPython 3.11 or newer, and {python} is "
            f"{found.implementation} {found.version_text}"
        )
    hidden = tuple(map(str, (CAIRN_CODE, *private)))
    host = Host(found, True, landlock.abi_version(), hidden, libraries=libraries_for(found, added))
    if refusal := probe_namespaces(host):
        return dataclasses.replace(host, namespaces=False, namespaces_refusal=refusal)
    return host


def detect_host(python: str = "", private: Iterable[Path] = (), added: Path | None = None) -> Host:
    """Like survey_host, but only returns a host that can contain a program."""
    host = survey_host(python, private, added)
    host.require_containment()
    return host


def probe_namespaces(host: Host) -> str:
    """Why namespaces do not work here, or "". Hosts refuse at different steps, so all are tried."""
    try:
        folder = SandboxFolder(host.interpreter, None)
    except OSError as error:
        raise CannotSandbox(f"cannot make a temporary folder: {error}") from error
    try:
        plan = launch.plan_of(host, Profile(), folder, None) | {"probe_only": True}
        process, control = launch.start_entry(host, Profile(), folder, plan)
        with control:
            said = process.communicate()[0].decode(errors="replace").strip().rpartition("\n")[2]
    finally:
        folder.remove()
    if process.returncode not in (0, protocol.NAMESPACES_REFUSED):
        raise CannotSandbox(f"the sandbox does not start: {said}")
    return said if process.returncode else ""
