"""Reads a solution from a file, and makes text safe to print on a terminal."""

from pathlib import Path

from grader.languages.catalog import LANGUAGES, OTHER_LANGUAGES, PYTHON, Language, language_of_file
from grader.tasks import MAX_FILE_BYTES
from judge.cli.failure import CommandFailed


def read_solution(name: str, chosen: str | None) -> tuple[Language, bytes]:
    path = Path(name)
    # It would only get a baffling syntax error as Python.
    if not (chosen or language_of_file(name)) and path.suffix.lower() in OTHER_LANGUAGES:
        raise CommandFailed(f"{name} is not in a language that Cairn runs ({', '.join(LANGUAGES)})")
    language = LANGUAGES[chosen] if chosen else language_of_file(name) or PYTHON
    try:
        with path.open("rb") as file:
            return language, file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandFailed(f"cannot read {name}: {error.strerror}") from None


def printable(text: str) -> str:
    """Escapes control characters, so that a program's output cannot drive the terminal."""
    return "".join(
        each if each.isprintable() or each == "\t" else ascii(each)[1:-1] for each in text
    )
