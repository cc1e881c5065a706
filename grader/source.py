"""Turns a solution, as people save it, into text."""

import codecs
import io
import json
import re
import tokenize

MAX_SOURCE_BYTES = 256 << 10
# UTF-32 takes four bytes for what is measured as one.
MAX_FILE_BYTES = 4 * MAX_SOURCE_BYTES + 4

# UTF-32 first: its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# PEP 263: a comment on the first line, or on the second if the first holds no code.
CODING_LINE = re.compile(r"\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", re.A)
C_COMMENT_OR_LITERAL = re.compile(r"""(//.*|/\*(?s:.*?)(?:\*/|\Z))|(["'])(?:\\.|(?!\2).)*+\2?""")
DOCUMENTS = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x7fELF": "a compiled program",
}
CONTROL_CHARACTERS = re.compile("[\x01-\x08\x0e-\x19]")
UNDECODED = re.compile("[\ud800-\udfff]")
SEND_TEXT = "Send the source code as a plain text file."
TOO_LARGE = f"The source is larger than the limit of {MAX_SOURCE_BYTES >> 10} KiB."


class SourceError(ValueError):
    """Its message is a whole sentence or two, fit to show to the author."""


def decode_source(content: bytes, *, is_python: bool = True) -> str:
    if len(content) > MAX_FILE_BYTES:
        raise SourceError(TOO_LARGE)
    for magic, kind in DOCUMENTS.items():
        if content.startswith(magic):
            raise SourceError(f"This file is {kind}, not source code. {SEND_TEXT}")
    encoding = unicode_encoding_of(content)
    if not encoding and is_binary(content.decode("latin-1")):
        raise SourceError(f"This is a binary file, not source code. {SEND_TEXT}")
    encoding = encoding or (declared_encoding(content) if is_python else "")
    if not encoding:
        return clean_source(decode_undeclared(content, is_python))
    try:
        text = content.decode(encoding)
    except LookupError:
        raise SourceError(f"The coding line names an unknown encoding, {encoding}.") from None
    except UnicodeError:
        raise SourceError(
            f"The file is marked as {encoding} but is not valid {encoding}. Save it as UTF-8."
        ) from None
    return clean_source(text)


def clean_source(text: str) -> str:
    """Checks source that is already text, and gives it Unix line ends."""
    text = unix_lines(text.removeprefix("\ufeff")).removesuffix("\x1a")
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


def python_file(source: str) -> bytes:
    """The text is already decoded, so a coding line must not make Python decode it again."""
    if declaration := CODING_LINE.match(source):
        source = f"{source[: declaration.start(1)]}utf-8{source[declaration.end(1) :]}"
    return source.encode()


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def unicode_encoding_of(start: bytes) -> str:
    """The encoding that a file's first bytes reveal, if any."""
    for mark, encoding in BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    # UTF-16 without a mark: text that is mostly ASCII has a zero in every other byte.
    even, odd = start[0:4096:2], start[1:4096:2]
    for letters, zeros, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and letters.count(0) < len(letters) / 10:
            return encoding
    return ""


def declared_encoding(content: bytes) -> str:
    declaration = CODING_LINE.match(unix_lines(content.decode("latin-1")))
    if not declaration or declaration[1].lower().replace("_", "-").startswith(("utf-8", "utf8")):
        return ""
    return re.sub("-(unix|dos|mac)$", "", declaration[1])


def decode_undeclared(content: bytes, is_python: bool) -> str:
    """In a comment, a guessed encoding is harmless. Anywhere else it could change the answer."""
    text = unix_lines(content.decode(errors="surrogateescape"))
    if not UNDECODED.search(text):
        return text
    code = without_python_comments(text) if is_python else without_c_comments(text)
    if stray := UNDECODED.search(code):
        line = code.count("\n", 0, stray.start()) + 1
        raise SourceError(f"Line {line} is not valid UTF-8. Save the file as UTF-8.")
    return content.decode("cp1252", errors="replace")


def without_python_comments(text: str) -> str:
    lines = text.split("\n")
    try:
        for token in tokenize.generate_tokens(io.StringIO(UNDECODED.sub("x", text)).readline):
            if token.type == tokenize.COMMENT:
                row, column = token.start
                lines[row - 1] = lines[row - 1][:column]
    except (tokenize.TokenError, SyntaxError):
        pass
    return "\n".join(lines)


def without_c_comments(text: str) -> str:
    return C_COMMENT_OR_LITERAL.sub(lambda m: "\n" * m[1].count("\n") if m[1] else m[0], text)


def is_binary(text: str) -> bool:
    return "\0" in text or len(CONTROL_CHARACTERS.findall(text)) > len(text) / 20


def is_notebook(text: str) -> bool:
    if not text.lstrip().startswith("{"):
        return False
    try:
        return "cells" in json.loads(text)
    except (ValueError, RecursionError):
        return False
