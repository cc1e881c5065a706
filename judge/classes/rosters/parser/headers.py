"""Says which field a column's header names. The words are in headers.toml."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from judge.classes.rosters.parser.names import unaccented

MAX_HEADER_CHARACTERS = 100
WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

# The first that is found counts.
KEYWORDS = [
    (r"\b(teacher|instructor|tutor|advis[eo]r)", "other"),
    (r"\be ?mail\b", ""),
    (r"\b(father|mother|parent|guardian|contact|school|class|course|group|section|team)", "other"),
    (r"\b(nick|preferred|middle|user|file|account|login)", "other"),
    (r"\bfirst\b.*\blast\b|\blast\b.*\bfirst\b", "name"),
    (r"\b(first|given) name", "first_name"),
    (r"\b(last|family) name|\bsurname", "last_name"),
    (r"\bname\b", "name"),
]


@dataclass(frozen=True)
class Meaning:
    # A key of headers.toml.
    kind: str
    # The header's place in that key's list. Of two columns, the lower rank is preferred.
    rank: int


def letters_of(text: str) -> str:
    plain = unaccented(text).replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
    return "".join(each for each in plain if unicodedata.category(each)[0] in "LMN")


def listed(kind: str) -> list[str]:
    return [letters_of(each) for each in WORDS[kind].split(",")]


OWNERS, FAMILY_FIRST, ALSO_NAMES = listed("owners"), listed("family_first"), listed("also_names")
KINDS = [each for each in WORDS if each not in ("owners", "family_first", "also_names")]
MEANINGS = {
    letters: Meaning(kind, rank) for kind in KINDS for rank, letters in enumerate(listed(kind))
}


def meaning_of(header: str) -> Meaning | None:
    if not header or len(header) > MAX_HEADER_CHARACTERS or "@" in header:
        return None
    text = unicodedata.normalize("NFKC", header).replace(" #", " number")
    bare = re.sub(r"\(.*?\)|\[.*?\]", "", text)
    # Two languages in one header, as in "姓名 Name" or "Nom / Name".
    parts = re.split(
        r" ?/ ?|(?<=[^\x00-\u024f]) ?(?=[A-Za-z])|(?<=[a-z]) ?(?=[^\x00-\u2fff])", bare
    )
    for letters in map(letters_of, [text, bare]):
        unowned = [letters.removeprefix(each) for each in OWNERS]
        # "First Student" is more likely a placeholder than a header.
        if not letters.startswith(("firsts", "lasts", "middles", "nos")):
            unowned += [letters.removesuffix(each) for each in OWNERS]
        if found := next(filter(None, map(MEANINGS.get, [letters, *unowned])), None):
            return found
    known = [MEANINGS[each] for each in map(letters_of, parts) if each in MEANINGS]
    if {"first_name", "last_name"} & {each.kind for each in known} and len(known) > 1:
        # "First name / Last name" is one column for both.
        return known[0] if known[0].kind == known[1].kind else MEANINGS["fullname"]
    return known[0] if known else None


def loose_meaning_of(header: str) -> Meaning | None:
    """Like meaning_of, but also goes by keywords, as in a form's questions.

    Use it only on a row that is known to be the header.
    """
    if found := meaning_of(header):
        return found
    words = " ".join(re.findall("[a-z]+", header[:MAX_HEADER_CHARACTERS].lower()))
    kinds = (kind for pattern, kind in KEYWORDS if re.search(pattern, words))
    return next((Meaning(kind, len(MEANINGS)) for kind in kinds), None)


def is_also_name(header: str) -> bool:
    return header.casefold() in ALSO_NAMES


def kind_of(header: str) -> str:
    found = meaning_of(header)
    return found.kind if found else ""


def says_family_first(header: str) -> bool:
    return letters_of(header) in FAMILY_FIRST
