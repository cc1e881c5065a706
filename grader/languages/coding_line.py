"""The comment by which a Python file names its encoding."""

import re

# PEP 263: a comment on the first line, or on the second if the first holds no code.
CODING_LINE = re.compile(r"\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", re.A)


def python_file(source: str) -> bytes:
    """Encodes source as UTF-8, and rewrites any coding line to say so."""
    if declaration := CODING_LINE.match(source):
        source = f"{source[: declaration.start(1)]}utf-8{source[declaration.end(1) :]}"
    return source.encode()
