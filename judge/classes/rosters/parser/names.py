"""People's names: the order in which they are said, and when two spellings are one name."""

import re
import unicodedata

SUFFIX = re.compile(r"(?:[JS]n?r|II|III|IV|Ph\.?D)\.?|[JS]R\.?")
HAN_OR_HANGUL = r"\u1100-\u11ff\u3005\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
UNSPACED = re.compile(f"[{HAN_OR_HANGUL}]+")
EAST_ASIAN = re.compile(rf"[{HAN_OR_HANGUL}\u3040-\u30ff ]+")
COMMA = re.compile("[,\uff0c\u060c]")


def joined(first: str, last: str, is_family_first: bool = False) -> str:
    if UNSPACED.fullmatch(last + first):
        return last + first
    if is_family_first or EAST_ASIAN.fullmatch(last + first):
        return f"{last} {first}".strip()
    *words, ending = last.replace(",", " ").split() or [""]
    if words and SUFFIX.fullmatch(ending):
        last = " ".join([*words, ending])
    return f"{first} {last}".strip()


def as_said(name: str) -> str:
    """Turns "Last, First" round. A "Jr." stays at the end."""
    parts = [part for each in COMMA.split(name) if (part := each.strip())]
    suffixes = [each for each in parts[1:] if SUFFIX.fullmatch(each)]
    last, *given = [each for each in parts if each not in suffixes] or [""]
    first = " ".join(given)
    start, _, ending = first.rpartition(" ")
    if start and SUFFIX.fullmatch(ending):
        first, suffixes = start, [ending, *suffixes]
    return " ".join([joined(first, last), *suffixes])


def unaccented(text: str) -> str:
    """The text in lower case, without accents. Marks that are vowels, as in Devanagari, stay."""
    plain = re.sub("[\u0300-\u036f\u064b-\u0652]", "", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", plain.casefold())


def words_of(name: str) -> list[str]:
    return re.sub("[-,.]", " ", re.sub("['’]", "", unaccented(name))).split()


def spelling_of(name: str) -> str:
    """A key that is equal for names differing only in case, or in the order of "Last, First"."""
    said = unicodedata.normalize("NFKC", as_said(name)).casefold().replace("’", "'")
    return said.replace(" ", "") if EAST_ASIAN.fullmatch(said) else " ".join(said.split())


def is_like(name: str, other: str) -> bool:
    """Whether they differ at most in accents, punctuation, order, or further names in one."""
    fewer, more = sorted((set(words_of(name)), set(words_of(other))), key=len)
    is_part = len(fewer) > 1 and fewer < more and not any(map(marks_another, more - fewer))
    return fewer == more or is_part or spelling_of(name) == spelling_of(other)


def marks_another(word: str) -> bool:
    return word in ("jr", "sr", "ii", "iii", "iv") or word.isdigit()
