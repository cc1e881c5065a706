"""Chooses usernames for new accounts."""

import re
from collections.abc import Iterable

from anyascii import anyascii
from django.core.exceptions import ValidationError
from django.utils.text import slugify

from judge.accounts.models import User, fold

MAX_STEM_CHARACTERS = 40


def stem_of(name: str, fallback: str = "student") -> str:
    """A username made from a name: in ASCII, for any keyboard, and without an email's host."""
    words = slugify(re.sub("[._+]", " ", anyascii(name.partition("@")[0])))
    return words.replace("-", ".")[:MAX_STEM_CHARACTERS].strip(".") or fallback


def is_made_from(username: str, name: str) -> bool:
    return bool(re.fullmatch(rf"{re.escape(stem_of(name))}\.?\d*", username))


def is_valid(username: str) -> bool:
    try:
        User.username_validator(User.normalize_username(username))
    except ValidationError:
        return False
    return len(User.normalize_username(username)) <= 150 and bool(username.strip("."))


class Usernames:
    """Hands out free usernames, with one query however many are needed."""

    def __init__(self, asked_for: Iterable[str]) -> None:
        self.in_use = set(User.objects.values_list("folded_name", flat=True))
        self.reserved = set(map(fold, asked_for))
        self.counts: dict[str, int] = {}

    def take(self, asked_for: str, name: str, fallback: str = "student") -> str:
        chosen = User.normalize_username(asked_for)
        if not chosen or fold(chosen) in self.in_use:
            chosen = stem = stem_of(name, fallback)
            while chosen in self.in_use or chosen in self.reserved:
                self.counts[stem] = self.counts.get(stem, 1) + 1
                chosen = f"{stem}{'.' * stem[-1].isdigit()}{self.counts[stem]}"
        self.in_use.add(fold(chosen))
        return chosen
