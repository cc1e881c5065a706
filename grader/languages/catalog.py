"""Reads the languages from the TOML files here and in CAIRN_LANGUAGES. See docs/languages.md."""

import dataclasses
import os
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

SELF_TEST_INPUT, SELF_TEST_OUTPUT = b"21\n", b"42\n"
Words = tuple[str, ...]
Table = tuple[tuple[str, str], ...]
FORMS: dict[object, tuple[type, str]] = {
    str: (str, "text"),
    int: (int, "a whole number"),
    Words: (list, "a list of texts"),
    Table: (dict, "a table of texts"),
}


@dataclass(frozen=True)
class Language:
    # The stem of its TOML file's name. Every other field is a key in that file.
    key: str
    name: str
    source_name: str
    extensions: Words
    self_test: str
    syntax: str = "text"
    position: int = 100
    icpc_code: str = ""
    commands: Words = ()
    debian_package: str = ""
    readable: Words = ()
    environment: Table = ()
    compile_arguments: Words = ()
    export_compiler: str = ""
    support_files: Table = ()
    run_arguments: Words = ()
    check_arguments: Words = ()

    @property
    def is_python(self) -> bool:
        return self.syntax == "python"


class Catalog(dict[str, Language]):
    def __missing__(self, key: str) -> Language:
        """A stand-in for a removed language, so that solutions written in it can still be read."""
        return Language(key, key, "solution.txt", (".txt",), "")


def language_in(path: Path) -> Language:
    stated = tomllib.loads(path.read_text("utf-8-sig"))
    values: dict[str, Any] = {}
    for field in dataclasses.fields(Language)[1:]:
        if (value := stated.pop(field.name, None)) not in (None, [], ""):
            values[field.name] = frozen(field, value)
        elif field.default is dataclasses.MISSING:
            raise ValueError(f"{field.name} is missing")
    if stated:
        raise ValueError(f"{min(stated)} is not a key of a language")
    return Language(path.stem, **values)


def frozen(field: "dataclasses.Field[Any]", value: Any) -> object:
    form, words = FORMS[field.type]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not (isinstance(value, form) and all(isinstance(each, str) for each in parts)):
        raise ValueError(f"{field.name} must be {words}")
    if isinstance(value, dict):
        return tuple(value.items())
    return tuple(value) if isinstance(value, list) else value


def read_catalog() -> Catalog:
    """Reads every language's file. A faulty one stops the command, as any bad setting does."""
    found = {}
    for folder in filter(None, (os.path.dirname(__file__), os.environ.get("CAIRN_LANGUAGES"))):
        path = Path(folder).expanduser()
        try:
            for path in sorted(path.iterdir()):  # noqa: B020
                if path.suffix == ".toml":
                    found[path.stem] = language_in(path)
        except (OSError, ValueError) as error:
            print(f"cairn: {path}: {getattr(error, 'strerror', error)}", file=sys.stderr)
            sys.exit(2)
    return Catalog(sorted(found.items(), key=lambda each: each[1].position))


LANGUAGES = read_catalog()
PYTHON, PYPY, C, CPP = (LANGUAGES[key] for key in ("python", "pypy", "c", "cpp"))
# Languages that are recognised by their file endings only so that a refusal can name them.
OTHER_LANGUAGES = {
    ".cs": "C#",
    ".go": "Go",
    ".hs": "Haskell",
    ".java": "Java",
    ".js": "JavaScript",
    ".kt": "Kotlin",
    ".lisp": "Lisp",
    ".ml": "OCaml",
    ".pas": "Pascal",
    ".php": "PHP",
    ".pl": "Prolog or Perl",
    ".py2": "Python 2",
    ".rb": "Ruby",
    ".rs": "Rust",
    ".scala": "Scala",
    ".sh": "shell",
    ".viva": "VIVA",
}
HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".inc")
CODE_SUFFIXES = (*C.extensions, *CPP.extensions, *HEADER_SUFFIXES)


def language_of_file(name: str) -> Language | None:
    suffix = PurePath(name).suffix
    for candidate in (suffix, suffix.lower()):
        for language in LANGUAGES.values():
            if candidate in language.extensions:
                return language
    return None
