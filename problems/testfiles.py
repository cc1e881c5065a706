"""Gives test files the one form that solutions expect, however they were saved."""

import io
import shutil
import tempfile
from pathlib import Path

from grader.checkers import chunks_of
from grader.source import unicode_encoding_of


def new_file(workspace: Path) -> Path:
    with tempfile.NamedTemporaryFile(dir=workspace, delete=False) as file:
        return Path(file.name)


def normalised(path: Path, workspace: Path) -> Path:
    """UTF-8 with Unix line ends and no byte order mark: the file itself, or a converted copy."""
    with path.open("rb") as file:
        encoding = unicode_encoding_of(file.read(4096))
        if not encoding:
            has_returns = any(b"\r" in chunk for chunk in chunks_of(file))
            is_binary = has_returns and any(b"\0" in chunk for chunk in chunks_of(file))
            if is_binary or not has_returns:
                return path
        file.seek(0)
        # Latin-1 passes every other byte through as it is.
        text = io.TextIOWrapper(file, encoding or "latin-1")
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8" if encoding else "latin-1", dir=workspace, delete=False
        ) as copy:
            try:
                shutil.copyfileobj(text, copy)
            except UnicodeError:
                return path  # Binary data that only began like text.
    return Path(copy.name)


def with_final_newline(path: Path, workspace: Path) -> Path:
    """The file itself if it is empty, binary or ends its last line, or else a copy that does."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 1))
        if file.read(1) in (b"", b"\n") or any(b"\0" in chunk for chunk in chunks_of(file)):
            return path
        with tempfile.NamedTemporaryFile(dir=workspace, delete=False) as copy:
            copy.writelines(chunks_of(file))
            copy.write(b"\n")
    return Path(copy.name)
