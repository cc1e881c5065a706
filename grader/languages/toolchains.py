"""Finds each language's interpreter or compiler on this host, and the files that it needs."""

import os
import shutil
import subprocess
from dataclasses import dataclass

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
    command = next(filter(None, map(shutil.which, language.commands)), None)
    if command is None:
        lacking = next(iter(language.commands), f"commands in {language.key}.toml")
        raise NotInstalled(f"{language.name} is not installed (no {lacking})")
    if language.is_python:
        found = interpreter.inspect(command)
        # Its own packages are as hidden as CPython's, whose compiled ones would not load in it.
        profile = Profile(
            readable=(found.executable, found.standard_library, *found.trees),
            hidden=found.site_folders,
            libraries=tuple(each.name for each in host.libraries if each.is_pure),
        )
        return Toolchain(
            language, found.executable, f"PyPy for Python {found.version_text}", profile
        )
    return find_other(language, command)


def find_other(language: Language, command: str) -> Toolchain:
    # Wrappers such as ccache come first on PATH, and would want a home folder to write to.
    if os.path.basename(os.path.realpath(command)) == "ccache":
        command = shutil.which(os.path.basename(command), path=os.defpath) or command
    try:
        reply = reply_of([command, "--version"])
    except (OSError, subprocess.SubprocessError) as error:
        raise LanguageUnavailable(f"{command} does not run: {error}") from error
    description = reply.strip().partition("\n")[0] or language.name
    prefix = os.path.dirname(os.path.dirname(os.path.realpath(command)))
    if not language.compile_arguments:
        readable = (command, os.path.join(prefix, "lib"), *language.readable)
        return Toolchain(language, command, description, Profile(readable=readable))
    own = tuple(os.path.join(prefix, folder) for folder in COMPILER_FOLDERS)
    return Toolchain(
        language,
        command,
        description,
        run_profile=Profile(),
        compile_profile=Profile(
            readable=(command, *COMPILER_FILES, *own, *language.readable),
            scratch_mib=COMPILER_SCRATCH_MIB,
        ),
    )
