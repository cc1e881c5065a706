"""Turns a solution, as people save it, into text."""

import io
import json
import re
import tokenize
from contextlib import suppress

from grader.languages.coding_line import CODING_LINE
from grader.tasks import MAX_FILE_BYTES, MAX_SOURCE_BYTES
from grader.text import NotText, clean_text, decode

C_COMMENT_OR_LITERAL = re.compile(r"""(//.*|/\*(?s:.*?)(?:\*/|\Z))|(["'])(?:\\.|(?!\2).)*+\2?""")
DOCUMENTS = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x7fELF": "a compiled program",
}
NOT_ASCII = re.compile(r"[^\0-\x7f]")
UNDECODED = re.compile("[\ud800-\udfff]")
SEND_TEXT = "Send the source code as a plain text file."
TOO_LARGE = f"The source is larger than the limit of {MAX_SOURCE_BYTES >> 10} KiB."


class SourceError(ValueError):
    """The source cannot be used. The message is in whole sentences, fit to show to its sender."""


def decode_source(content: bytes, *, is_python: bool = True) -> str:
    if len(content) > MAX_FILE_BYTES:
        raise SourceError(TOO_LARGE)
    for magic, kind in DOCUMENTS.items():
        if content.startswith(magic):
            raise SourceError(f"This file is {kind}, not source code. {SEND_TEXT}")
    if is_python and (encoding := declared_encoding(content)):
        return clean_source(as_declared(content, encoding))
    if b"\0" not in content:
        with suppress(UnicodeError):
            # Valid UTF-8 is taken as source, however many control characters it holds.
            return clean_source(content.decode())
    try:
        decoded = decode(content)
    except NotText:
        decoded = None
    # Nearly any bytes are valid UTF-16, but no program is without ASCII.
    if decoded is None or not re.search(r"[!-~]|\A\s*\Z", decoded.text):
        raise SourceError(f"This is a binary file, not source code. {SEND_TEXT}")
    if decoded.is_guess:
        refuse_guess_in_code(decoded.text, is_python)
    return clean_source(decoded.text)


def clean_source(text: str) -> str:
    """Checks source that is already text, and gives it Unix line ends."""
    text = clean_text(text)
    if len(text.encode(errors="replace")) > MAX_SOURCE_BYTES:
        raise SourceError(TOO_LARGE)
    if "\0" in text or UNDECODED.search(text):
        raise SourceError(f"This is binary data, not source code. {SEND_TEXT}")
    if not text.strip():
        raise SourceError("The source is empty.")
    if is_notebook(text):
        raise SourceError(
            "This is a Jupyter notebook. Copy the code from its cells, or export it as a .py file."
        )
    return text


def declared_encoding(content: bytes) -> str:
    """The encoding that a coding line names, or "".

    UTF-8 gives "" too, since editors declare it whatever encoding they save in.
    """
    declaration = CODING_LINE.match(clean_text(content.decode("latin-1")))
    if not declaration or declaration[1].lower().replace("_", "-").startswith(("utf-8", "utf8")):
        return ""
    return re.sub("-(unix|dos|mac)$", "", declaration[1])


def as_declared(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except LookupError:
        raise SourceError(f"The coding line names an unknown encoding, {encoding}.") from None
    except UnicodeError:
        raise SourceError(
            f"The file is marked as {encoding} but is not valid {encoding}. Save it as UTF-8."
        ) from None


def refuse_guess_in_code(text: str, is_python: bool) -> None:
    """Refuses text in a guessed encoding if it has anything but ASCII outside its comments.

    There, a wrong guess could change the output.
    """
    code = without_python_comments(text) if is_python else without_c_comments(text)
    if stray := NOT_ASCII.search(code):
        line = code.count("\n", 0, stray.start()) + 1
        raise SourceError(f"Line {line} is not valid UTF-8. Save the file as UTF-8.")


def without_python_comments(text: str) -> str:
    lines = text.split("\n")
    try:
        for token in tokenize.generate_tokens(io.StringIO(NOT_ASCII.sub("x", text)).readline):
            if token.type == tokenize.COMMENT:
                row, column = token.start
                lines[row - 1] = lines[row - 1][:column]
    except (tokenize.TokenError, SyntaxError):
        pass
    return "\n".join(lines)


def without_c_comments(text: str) -> str:
    return C_COMMENT_OR_LITERAL.sub(lambda m: "\n" * m[1].count("\n") if m[1] else m[0], text)


def is_notebook(text: str) -> bool:
    if not text.lstrip().startswith("{"):
        return False
    try:
        return "cells" in json.loads(text)
    except (ValueError, RecursionError):
        return False
