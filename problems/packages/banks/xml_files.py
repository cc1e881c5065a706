"""Splits an XML file into its questions, with entities off and within stated limits."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from grader.text import DOS_END_OF_FILE, NotText, decode
from problems.definition import ProblemError

MAX_BYTES = 256 << 20
MAX_DEPTH = 32
MAX_ELEMENTS = 1_000_000
START_BYTES = 1 << 16
CHUNK_CHARACTERS = 1 << 22
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
FIRST_TAG = re.compile(r"<([\w:-]+)")
DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding\s*=\s*["']([\w.-]+)""")
# Files that declare one of these often hold letters that only its successor has.
SUCCESSORS = {"gb2312": "gb18030", "gbk": "gb18030", "iso-8859-1": "cp1252"}


def root_of(path: Path) -> str:
    """The name of a file's root element, or "" if it is not XML."""
    with path.open("rb") as file:
        start = file.read(START_BYTES)
    # Only the root's name is wanted, and that is ASCII in any encoding.
    text = start.decode("ascii", errors="ignore").replace("\0", "").lstrip()
    found = FIRST_TAG.search(COMMENT.sub("", text)) if text.startswith("<") else None
    return found[1] if found else ""


def text_of(path: Path, name: str) -> tuple[str, str]:
    """The file's text, and the encoding if that had to be guessed."""
    if path.stat().st_size > MAX_BYTES:
        raise ProblemError(f"{name} is larger than {MAX_BYTES >> 20} MiB; export it in parts")
    content = path.read_bytes()
    if b"\0" not in content[:START_BYTES]:
        declared = found[1].decode().lower() if (found := DECLARED.match(content)) else "utf-8"
        # An editor that saves as UTF-8 leaves the declaration as it was.
        is_wide = declared.startswith(("utf", "ucs"))
        for encoding in ["utf-8-sig"] + [SUCCESSORS.get(declared, declared)] * (not is_wide):
            with suppress(UnicodeError, LookupError):
                return content.decode(encoding), ""
    with suppress(NotText):
        if not (decoded := decode(content)).is_unclear:
            return decoded.text, decoded.encoding * decoded.is_guess
    raise ProblemError(f"{name} is not UTF-8, and its encoding is unclear; save it as UTF-8")


class Splitter(TreeBuilder):
    """Hands over each child of the root as soon as it is whole, and then forgets it."""

    def __init__(self, name: str, take: Callable[[Element], None]) -> None:
        super().__init__()
        self.name, self.take = name, take
        self.depth = self.count = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth += 1
        self.count += 1
        if self.depth > MAX_DEPTH:
            raise ProblemError(f"{self.name} is nested more than {MAX_DEPTH} deep")
        if self.count > MAX_ELEMENTS:
            raise ProblemError(f"{self.name} has more than {MAX_ELEMENTS} elements")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        element = super().end(tag)
        self.depth -= 1
        if self.depth == 1:
            self.take(element)
            element.clear()
        return element


def split(text: str, name: str, take: Callable[[Element], None]) -> None:
    """A DOCTYPE is allowed, since FPS files have one, but the DTD that it names is never read."""
    parser = DefusedXMLParser(target=Splitter(name, take))
    text = text.lstrip().rstrip(f"{DOS_END_OF_FILE}\r\n")
    try:
        for start in range(0, len(text), CHUNK_CHARACTERS):
            parser.feed(text[start : start + CHUNK_CHARACTERS])
        parser.close()
    except DefusedXmlException:
        raise ProblemError(
            f"{name} declares entities, which Cairn never expands; write their text in their place"
        ) from None
    except (ParseError, UnicodeError) as error:
        raise ProblemError(f"{name} is not valid XML: {error}") from None
