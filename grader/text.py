"""The one place where the bytes of a file that someone saved become text."""

from dataclasses import dataclass

import chardet
from chardet import EncodingEra

DOS_END_OF_FILE = "\x1a"
# These are written in plain ASCII, so a file that holds only ASCII could be taken for one.
ESCAPED_ENCODINGS = ("utf-7", "hz", "iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext")


class NotText(ValueError):
    pass


@dataclass(frozen=True)
class Decoded:
    # With Unix line ends, and no byte order mark or DOS end-of-file mark.
    text: str
    encoding: str
    confidence: float

    @property
    def is_guess(self) -> bool:
        """Whether the encoding was guessed.

        Only ASCII and Unicode's own can be told for certain.
        """
        return not self.encoding.lower().startswith(("ascii", "utf-"))

    @property
    def is_unclear(self) -> bool:
        return self.is_guess and self.confidence < chardet.MINIMUM_THRESHOLD


def decode(content: bytes, era: EncodingEra = EncodingEra.MODERN_WEB) -> Decoded:
    found = chardet.detect(
        content.rstrip(DOS_END_OF_FILE.encode()),
        encoding_era=era,
        max_bytes=len(content) + 1,
        exclude_encodings=ESCAPED_ENCODINGS,
        no_match_encoding=None,
    )
    encoding = found["encoding"] or ""
    try:
        return Decoded(clean_text(content.decode(encoding)), encoding, found["confidence"])
    except (LookupError, UnicodeError):
        raise NotText from None


def clean_text(text: str) -> str:
    return unix_lines(text.removeprefix("\ufeff")).rstrip(DOS_END_OF_FILE)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
