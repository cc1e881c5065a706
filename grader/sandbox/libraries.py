"""The Python packages that solutions may import, besides the standard library."""

import functools
import importlib.metadata
import json
import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.sandbox.errors import CannotSandbox
from grader.sandbox.interpreter import Interpreter

# In the folder of added libraries. `cairn libraries` replaces it in one step.
RECORD_NAME = "installed.json"


@dataclass(frozen=True)
class Library:
    # As pip knows it, in lower case and with hyphens.
    name: str
    version: str
    # What solutions write after `import`.
    modules: tuple[str, ...]
    # Its files and folders, and those of what it depends on, as they lie on sys.path.
    paths: tuple[str, ...]
    # Whether it has no compiled part, so that it suits any Python.
    is_pure: bool


def allowed_among(libraries: Iterable[Library], names: Collection[str] | None) -> list[Library]:
    """Those that are named, as pip or as `import` knows them. None stands for all."""
    wanted = set(map(folded, names or ()))
    return [x for x in libraries if names is None or wanted & {*map(folded, (x.name, *x.modules))}]


def folded(name: str) -> str:
    return name.lower().replace("_", "-")


def listed(libraries: Iterable[Library]) -> str:
    return ", ".join(f"{each.name} {each.version}".rstrip() for each in libraries)


def modules_of(libraries: Iterable[Library]) -> list[str]:
    return sorted({module for each in libraries for module in each.modules})


@functools.cache
def usual_libraries(interpreter: Interpreter) -> list[Library]:
    found = []
    if folder := interpreter.numpy_folder:
        paths = tuple(filter(os.path.exists, (folder, f"{folder}.libs")))
        found.append(Library("numpy", interpreter.numpy_version, ("numpy",), paths, False))
    for own in importlib.metadata.distributions(name=(name := "sortedcontainers")):
        path = os.path.realpath(str(own.locate_file(name)))
        return [*found, Library(name, own.version, (name,), (path,), True)]
    return found


def added_libraries(folder: Path) -> tuple[list[Library], tuple[int, ...]]:
    """The libraries that an admin has added, and the version of Python that they were built for."""
    try:
        record = json.loads((folder / RECORD_NAME).read_bytes())
        found = [
            Library(
                each["name"],
                each["version"],
                tuple(each["modules"]),
                tuple(str(folder / path) for path in each["paths"]),
                each["is_pure"],
            )
            for each in record["libraries"]
        ]
        return found, tuple(record["python"])
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return [], ()
    except (ValueError, KeyError, TypeError):
        raise CannotSandbox(
            f"{folder / RECORD_NAME} is damaged; delete it, and run `cairn libraries add` again"
        ) from None


def libraries_for(interpreter: Interpreter, folder: Path | None) -> tuple[Library, ...]:
    """The usual libraries and those added in `folder`, which replace any of the same name."""
    added, python = added_libraries(folder) if folder else ([], ())
    fitting = (each for each in added if each.is_pure or python == interpreter.version[:2])
    return tuple({each.name: each for each in (*usual_libraries(interpreter), *fitting)}.values())
