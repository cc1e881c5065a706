"""Decides which row of a roster is which known person.

Siblings share an email and namesakes a name, so neither is enough where something else differs.
Each person is matched to one row at most: a second "Ada One" in a longer roster is someone new.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from judge.accounts.models import fold
from judge.classes.rosters import usernames
from judge.classes.rosters.parser import cells, names

# The most people tried for one key, so that 5,000 namesakes do not take quadratic time.
MAX_CANDIDATES = 20


@dataclass(frozen=True, eq=False)
class Person:
    name: str
    username: str = ""
    email: str = ""
    student_id: str = ""
    user_id: int = 0
    # They chose their own name and username, so a difference in those rules out no match.
    is_self_named: bool = False

    @cached_property
    def login(self) -> str:
        return fold(self.username)

    @cached_property
    def mailbox(self) -> str:
        return fold(self.email)

    @cached_property
    def number(self) -> str:
        """The student ID for comparing, without the leading zeros that a spreadsheet drops."""
        return fold(self.student_id).removeprefix("#").lstrip("0") or self.student_id

    @cached_property
    def spelling(self) -> str:
        return names.spelling_of(self.name)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(sorted(names.words_of(self.spelling)))

    @property
    def is_nameless(self) -> bool:
        return self.name in (self.email, self.username)


@dataclass(frozen=True)
class Match:
    person: Person
    # More than the name agrees.
    is_sure: bool


def differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def agree(one: str, other: str) -> bool:
    return bool(one) and one == other


def may_share_name(row: Person, known: Person) -> bool:
    return row.is_nameless or known.is_nameless or names.is_like(row.name, known.name)


def has_other_login(row: Person, known: Person) -> bool:
    """Whether differing usernames show that the row is someone else.

    One that Cairn made up from the name says nothing against the school's own.
    """
    if known.is_self_named or not differ(row.login, known.login):
        return False
    return usernames.is_made_from(row.login, row.name) or not usernames.is_made_from(
        known.login, known.name
    )


def fits_login(row: Person, known: Person) -> bool:
    is_borne_out = agree(row.number, known.number) or agree(row.mailbox, known.mailbox)
    return not differ(row.number, known.number) and (
        known.is_self_named or is_borne_out or may_share_name(row, known)
    )


def fits_number(row: Person, known: Person) -> bool:
    """Whether a shared ID means the same person. A short ID may only be a place in a list."""
    has_new_name = agree(row.mailbox, known.mailbox) and cells.is_id(row.student_id)
    return has_new_name or may_share_name(row, known)


def fits_mailbox(row: Person, known: Person) -> bool:
    return not differ(row.number, known.number) and may_share_name(row, known)


def fits_name(row: Person, known: Person) -> bool:
    is_other = differ(row.number, known.number) or differ(row.mailbox, known.mailbox)
    return not (is_other or has_other_login(row, known))


Rule = tuple[Callable[[Person], Hashable], Callable[[Person, Person], bool]]
# What must be equal, and what else must hold. The surest is first.
RULES: list[Rule] = [
    (lambda each: each.login, fits_login),
    (lambda each: (each.spelling, each.mailbox, each.number), fits_name),
    (lambda each: each.number, fits_number),
    (lambda each: each.mailbox and (each.mailbox, each.spelling), fits_mailbox),
    (lambda each: each.mailbox, fits_mailbox),
    (lambda each: each.spelling, fits_name),
    (lambda each: each.words, fits_name),
]


def matches_between(rows: Mapping[int, Person], people: Iterable[Person]) -> dict[int, Match]:
    """The known person that each row stands for, if any, by the row's number."""
    found: dict[int, Match] = {}
    free = dict.fromkeys(people)
    for key_of, fits in RULES:
        by_key: dict[Hashable, dict[Person, None]] = defaultdict(dict)
        for known in free:
            if key := key_of(known):
                by_key[key][known] = None
        for number, row in rows.items():
            if number in found or not (candidates := by_key.get(key_of(row))):
                continue
            fitting = (each for each in islice(candidates, MAX_CANDIDATES) if fits(row, each))
            if person := next(fitting, None):
                del candidates[person], free[person]
                found[number] = Match(person, is_sure(row, person))
    return found


def is_sure(row: Person, known: Person) -> bool:
    pairs = [(row.login, known.login), (row.number, known.number), (row.mailbox, known.mailbox)]
    return any(agree(*each) for each in pairs)
