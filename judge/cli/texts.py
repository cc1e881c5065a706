"""Text on its way in from a file, and out to a terminal."""

from pathlib import Path

from grader.languages import LANGUAGES, OTHER_LANGUAGES, PYTHON, language_of_file
from grader.source import MAX_FILE_BYTES, decode_source
from judge.cli.failure import CommandFailed


def read_solution(name: str, chosen: str | None) -> tuple[str, str]:
    """Its language and its source."""
    path = Path(name)
    # It would only get a baffling syntax error as Python.
    if not chosen and path.suffix.lower() in OTHER_LANGUAGES:
        raise CommandFailed(f"{name} is not in a language that Cairn runs ({', '.join(LANGUAGES)})")
    language = LANGUAGES[chosen] if chosen else language_of_file(name) or PYTHON
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandFailed(f"cannot read {name}: {error.strerror}") from None
    return language.key, decode_source(content, is_python=language.is_python)


def printable(text: str) -> str:
    """A program's output must not be able to drive the terminal."""
    return "".join(
        each if each.isprintable() or each == "\t" else ascii(each)[1:-1] for each in text
    )
