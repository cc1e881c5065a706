"""Installs the libraries that an admin adds.

Each change installs all of them into a new folder, and then switches to it in one step. So a
solution never meets a library that is half replaced.
"""

import fcntl
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from grader.errors import StatedError
from grader.sandbox.interpreter import Interpreter
from grader.sandbox.libraries import RECORD_NAME, Library, usual_libraries
from problems.storage.whole_file import whole_file

# A job that began before a change still reads the old folder.
OLD_FOLDER_KEPT_S = 24 * 3600
NO_PART_OF_IT = ("..", "bin", "__pycache__")
# Some packages install these beside their own module.
NOT_OFFERED = ("test", "tests", "doc", "docs", "examples")


@dataclass
class Installer:
    interpreter: Interpreter
    folder: Path
    # Raises if the new libraries are not to be switched to.
    check: Callable[[list[Library]], None]

    def add(self, requirements: list[str]) -> None:
        with self.locked():
            self.install(self.installed() | dict(map(self.named, requirements)))

    def remove(self, names: list[str]) -> None:
        with self.locked():
            wanted = self.installed()
            for name in names:
                if wanted.pop(canonicalize_name(name), None) is None:
                    added = ", ".join(self.installed()) or "none"
                    raise StatedError(
                        f"{name} is not one of the added libraries, which are: {added}"
                    )
            self.install(wanted)

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.folder.mkdir(exist_ok=True)
        with (self.folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def record(self) -> dict[str, Any]:
        path = self.folder / RECORD_NAME
        return json.loads(path.read_bytes()) if path.exists() else {"libraries": [], "folder": ""}

    def installed(self) -> dict[str, str]:
        """What to ask pip for to get each added library again, in the same version."""
        return {each["name"]: each["requirement"] for each in self.record()["libraries"]}

    def named(self, text: str) -> tuple[str, str]:
        """A library's name, and what to ask pip for. A wheel is kept, for later changes."""
        try:
            if text.endswith(".whl") and "@" not in text:
                name = parse_wheel_filename(os.path.basename(text))[0]
                (self.folder / "wheels").mkdir(exist_ok=True)
                return name, str(shutil.copy(text, self.folder / "wheels"))
            return canonicalize_name(Requirement(text).name), text
        except (InvalidRequirement, InvalidWheelFilename):
            raise StatedError(
                f"{text!r} is not a package's name, such as pandas, or a wheel"
            ) from None

    def install(self, wanted: dict[str, str]) -> None:
        old, new = self.record()["folder"], Path(tempfile.mkdtemp(prefix="set-", dir=self.folder))
        try:
            if wanted:
                # Whatever needs numpy gets the version that solutions have had so far.
                usual = (x for x in usual_libraries(self.interpreter) if x.name not in wanted)
                self.run_pip(
                    new, [*wanted.values()], [f"{x.name}=={x.version}" for x in usual if x.version]
                )
            found = {canonicalize_name(x.name): x for x in distributions(path=[str(new)])}
            libraries = [library_of(name, wanted[name], found, new) for name in wanted]
            self.check(libraries)
        except BaseException:
            shutil.rmtree(new)
            raise
        described = [
            vars(each)
            | {"paths": [os.path.relpath(path, self.folder) for path in each.paths]}
            | {"requirement": pinned(wanted[each.name], each.version)}
            for each in libraries
        ]
        record = {
            "python": self.interpreter.version[:2],
            "folder": new.name,
            "libraries": described,
        }
        with whole_file(self.folder / RECORD_NAME) as file:
            file.write(json.dumps(record, indent=1).encode())
        for path in set(self.folder.glob("set-*")) - {new}:
            if path.name == old:
                path.touch()
            elif time.time() - path.stat().st_mtime > OLD_FOLDER_KEPT_S:
                shutil.rmtree(path)

    def run_pip(self, target: Path, requirements: list[str], constraints: list[str]) -> None:
        python = self.interpreter.executable
        if importlib.util.find_spec("pip"):
            command = [sys.executable, "-m", "pip", "--python", python, "install"]
            command += [
                "--disable-pip-version-check",
                "--no-warn-conflicts",
                "--root-user-action=ignore",
            ]
        elif shutil.which("uv"):
            command = ["uv", "pip", "install", "--compile-bytecode", "--python", python]
        else:
            raise StatedError("adding a library needs pip or uv, and this Python has neither")
        print(f"cairn: installing {', '.join(requirements)}", file=sys.stderr, flush=True)
        with tempfile.NamedTemporaryFile("w", suffix=".txt") as pins:
            print(*constraints, sep="\n", file=pins, flush=True)
            command += ["--quiet", "--target", str(target), "-c", pins.name, *requirements]
            # The sandbox may be another user's, who must be able to read them.
            done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, umask=0o022)
        if done.returncode:
            raise StatedError("installing failed, as said above, so nothing has changed")


def pinned(requirement: str, version: str) -> str:
    if requirement.endswith(".whl") or Requirement(requirement).url:
        return requirement
    parsed = Requirement(requirement)
    extras = f"[{','.join(sorted(parsed.extras))}]" * bool(parsed.extras)
    return f"{parsed.name}{extras}=={version}"


def library_of(
    name: str, requirement: str, found: dict[Any, Distribution], folder: Path
) -> Library:
    if name not in found:
        raise StatedError(f"pip installed nothing called {name}, so nothing has changed")
    needed = [(name, set() if requirement.endswith(".whl") else Requirement(requirement).extras)]
    for each, extras in needed:
        for further in map(Requirement, found[each].requires or ()):
            # pip has decided every marker but the extras, by installing it or not.
            is_wanted = "extra" not in str(further.marker) or any(
                further.marker and further.marker.evaluate({"extra": extra}) for extra in extras
            )
            entry = canonicalize_name(further.name), further.extras
            if is_wanted and entry[0] in found and entry not in needed:
                needed.append(entry)
    files = [file for each, _ in needed for file in found[each].files or ()]
    tops = sorted({file.parts[0] for file in files} - set(NO_PART_OF_IT))
    code = (x for x in found[name].files or () if x.suffix in (".py", ".so"))
    modules = {
        file.parts[0].partition(".")[0] for file in code if not file.parts[0].endswith(".libs")
    }
    offered = [x for x in modules if x.isidentifier() and x[0] != "_" and x not in NOT_OFFERED]
    if not offered:
        raise StatedError(f"{name} has no module to import, so nothing has changed")
    return Library(
        name,
        found[name].version,
        # The one that is named after it comes first.
        tuple(sorted(offered, key=lambda module: (canonicalize_name(module) != name, module))),
        tuple(str(folder / top) for top in tops if (folder / top).exists()),
        is_pure=not any(".so" in file.suffixes for file in files),
    )
