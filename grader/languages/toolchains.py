"""Finds each language's interpreter or compiler on this host, and the files that it needs."""

import glob
import os
import shutil
import stat
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.languages.catalog import PYTHON, Language
from grader.sandbox import interpreter
from grader.sandbox.errors import CannotSandbox
from grader.sandbox.launch import Host
from grader.sandbox.profile import Profile
from grader.sandbox.queries import reply_of

COMPILER_FILES = ("/bin", "/usr/bin", "/usr/include", "/usr/libexec", "/usr/local/include")
COMPILER_FOLDERS = ("bin", "include", "lib", "lib64", "libexec")
COMPILER_SCRATCH_MIB = 640

# What most solutions import. Each further module would make every fork slower.
PRELOADED = ("bisect", "collections", "functools", "heapq", "itertools", "math", "operator")
WARM_PYTHON = Profile(preload=PRELOADED)


class LanguageUnavailable(CannotSandbox):
    pass


class NotInstalled(LanguageUnavailable):
    pass


class TurnedOff(NotInstalled):
    pass


class OutOfReach(LanguageUnavailable):
    pass


@dataclass(frozen=True)
class Toolchain:
    language: Language
    executable: str
    # As people should read it: "CPython 3.11.7".
    description: str
    run_profile: Profile
    compile_profile: Profile | None = None


def find_toolchain(language: Language, host: Host) -> Toolchain:
    if language is PYTHON:
        return Toolchain(language, "", f"CPython {host.interpreter.version_text}", WARM_PYTHON)
    if not language.enabled:
        raise TurnedOff(f"{language.name} is turned off in {language.key}.toml")
    failures = []
    for command in on_path(language.commands):
        try:
            find = find_python if language.is_python else find_other
            return find(language, command, host)
        except LanguageUnavailable as failure:
            failures.append(failure)
    lacking = next(iter(language.commands), f"commands in {language.key}.toml")
    raise next(iter(failures), NotInstalled(f"{language.name} is not installed (no {lacking})"))


def on_path(names: Sequence[str]) -> list[str]:
    """Every command of these names, and not only the first: that may be a JRE, or root's own."""
    found = (shutil.which(name, path=folder) for name in names for folder in os.get_exec_path())
    return list(dict.fromkeys(filter(None, found)))


def find_python(language: Language, command: str, host: Host) -> Toolchain:
    found = interpreter.inspect(command)
    # Its own packages are as hidden as CPython's, whose compiled ones would not load in it.
    profile = Profile(
        readable=(found.executable, found.standard_library, *found.trees),
        hidden=found.site_folders,
        libraries=tuple(each.name for each in host.libraries if each.is_pure),
    )
    return Toolchain(language, found.executable, f"PyPy for Python {found.version_text}", profile)


def find_other(language: Language, command: str, host: Host) -> Toolchain:
    command = real_command(language, command)
    real = Path(command).resolve()
    for name in language.commands_beside:
        if not real.with_name(name).exists():
            raise NotInstalled(
                f"{language.name} is not wholly installed ({real.parent} has {real.name}, "
                f"but no {name})"
            )
    if closed := closed_folder(real, host):
        raise OutOfReach(
            f"{language.name} is in {closed}, which solutions cannot enter, as they run as an "
            "unprivileged user"
        )
    description = answer_of(command, "--version").partition("\n")[0] or language.name
    prefix = real.parent.parent
    patterns = (each.replace("$PREFIX", glob.escape(str(prefix))) for each in language.readable)
    stated = tuple(path for pattern in patterns for path in sorted(glob.glob(pattern)))
    runtime = Profile(
        readable=(command, str(prefix / "lib"), *stated),
        announces_start=language.announces_start,
        helper_threads=language.helper_threads,
    )
    if not language.compile_arguments:
        return Toolchain(language, command, description, runtime)
    own = tuple(str(prefix / folder) for folder in COMPILER_FOLDERS)
    return Toolchain(
        language,
        command,
        description,
        run_profile=runtime if language.run_arguments else Profile(),
        compile_profile=Profile(
            readable=(command, *COMPILER_FILES, *own, *stated), scratch_mib=COMPILER_SCRATCH_MIB
        ),
    )


def real_command(language: Language, command: str) -> str:
    """What a wrapper on PATH stands for. Wrappers want a home folder, which sandboxes lack."""
    name = os.path.basename(command)
    if os.path.basename(os.path.realpath(command)) == "ccache":
        return shutil.which(name, path=os.defpath) or command
    if not language.locate_arguments:
        return command
    place = answer_of(command, *language.locate_arguments)
    return shutil.which(os.path.join(place, "bin", name)) or shutil.which(place) or command


def answer_of(*command: str) -> str:
    try:
        return reply_of(list(command)).strip()
    except (OSError, subprocess.SubprocessError) as error:
        raise LanguageUnavailable(f"{command[0]} does not run: {error}") from error


def closed_folder(path: Path, host: Host) -> Path | None:
    """A folder on the way that a sandbox's own user cannot pass, as root's home."""
    if host.namespaces or os.geteuid() != 0:
        return None
    return next((each for each in path.parents if not each.stat().st_mode & stat.S_IXOTH), None)
