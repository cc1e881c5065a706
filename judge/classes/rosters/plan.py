"""Works out what a roster would do to a class, without doing it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from judge.accounts.models import User
from judge.classes.models import Classroom
from judge.classes.rosters import accounts, usernames
from judge.classes.rosters.accounts import Account
from judge.classes.rosters.matches import Person, differ, matches_between
from judge.classes.rosters.parser import cells
from judge.classes.rosters.parser.entry import Entry
from judge.classes.rosters.parser.table import MAX_STUDENTS

ENROLLED = "Already in this class."
FULL = f"A class may have {MAX_STUDENTS:,} students."
BAD_USERNAME = "A username may hold only letters, digits and @ . + - _"


@dataclass
class Step:
    """What becomes of one row."""

    entry: Entry
    # Why it is left out. Unless it `is_barred`, the teacher may add it all the same.
    reason: str = ""
    is_barred: bool = False
    # The member of the class whom it stands for.
    member_id: int = 0
    account: Account | None = None
    # The username that a new account for this row would get.
    username: str = ""
    note: str = ""

    def leave_out(self, reason: str, *, is_barred: bool) -> None:
        self.reason, self.is_barred = reason, is_barred

    @property
    def uses_account(self) -> bool:
        return bool(self.account and self.account.is_assumed)


def plan_for(classroom: Classroom, entries: list[Entry]) -> list[Step]:
    steps = {each.row: first_step(each) for each in entries}
    rows = {
        each.row: Person(each.name, each.username, each.email, each.student_id)
        for each in entries
        if not steps[each.row].is_barred
    }

    def still_open() -> dict[int, Person]:
        return {number: row for number, row in rows.items() if not steps[number].is_barred}

    mark_repeats(steps, rows)
    members = accounts.people_in(classroom.enrolments.all())
    spoken_for = mark_members(steps, still_open(), classroom, members)
    newcomers = {at: row for at, row in still_open().items() if not steps[at].member_id}
    mark_taken_ids(steps, newcomers, members)
    for number, account in accounts.accounts_for(classroom, newcomers, spoken_for).items():
        steps[number].account = account
    mark_deactivated(steps.values())
    free = usernames.Usernames(each.username for each in rows.values())
    room = MAX_STUDENTS - len(members)
    # Those who are left out anyway get the numbered usernames.
    for step in sorted((steps[at] for at in still_open()), key=lambda each: bool(each.reason)):
        room -= not step.reason
        if room < 0 and not step.reason:
            step.leave_out(FULL, is_barred=True)
        step.username = free.take(step.entry.username, step.entry.name)
    return list(steps.values())


def first_step(entry: Entry) -> Step:
    is_bad = entry.username and not usernames.is_valid(entry.username)
    fault = entry.fault or (BAD_USERNAME if is_bad else "")
    return Step(entry, fault or entry.doubt, is_barred=bool(fault))


def mark_repeats(steps: Mapping[int, Step], rows: Mapping[int, Person]) -> None:
    """Marks rows that repeat an earlier one. Rows that share only a name are kept, as namesakes."""
    first_rows: dict[tuple[str, ...], int] = {}

    def earlier(number: int, *key: str) -> int:
        first = first_rows.setdefault(key, number) if all(key) else number
        return first if first != number else 0

    for number, row in rows.items():
        step = steps[number]
        by_login, by_id = earlier(number, "login", row.login), earlier(number, "ID", row.number)
        by_both = earlier(number, "both", row.spelling, row.mailbox)
        by_name, by_email = earlier(number, "name", row.spelling), earlier(number, "@", row.mailbox)
        if by_login:
            step.leave_out(f"It has the same username as row {by_login}.", is_barred=True)
        elif by_id and rows[by_id].words == row.words:
            step.leave_out(f"It repeats row {by_id}.", is_barred=True)
        elif by_id and cells.is_id(row.student_id):
            step.leave_out(f"It has the same student ID as row {by_id}.", is_barred=False)
        elif by_both and not (
            differ(row.number, rows[by_both].number) or differ(row.login, rows[by_both].login)
        ):
            step.leave_out(f"It repeats row {by_both}.", is_barred=True)
        elif by_name:
            step.note = f"Taken for a namesake of row {by_name}."
        elif by_email:
            step.note = f"It shares its email with row {by_email}."


def mark_members(
    steps: Mapping[int, Step],
    rows: Mapping[int, Person],
    classroom: Classroom,
    members: list[Person],
) -> set[int]:
    """Marks the rows of those who are in the class or invited to it, and returns their ids."""
    reasons = {each.user_id: ENROLLED for each in members}
    people = list(members)
    for each in classroom.invitations.order_by("pk"):
        if each.user_id not in reasons:
            people.append(
                Person(each.name, each.username, each.email, each.student_number, each.user_id)
            )
            reasons[each.user_id] = (
                "They have declined." if each.is_declined else "Already invited."
            )
    matched = set()
    for number, match in matches_between(rows, people).items():
        step, person = steps[number], match.person
        step.member_id, step.note = person.user_id, ""
        step.leave_out(reasons[person.user_id], is_barred=match.is_sure)
        if not match.is_sure:
            step.note = "Only the name says so. Tick it if this is someone else."
        matched.add(person.user_id)
    reasons[classroom.teacher_id] = "This is the class's teacher."
    # Those who joined by the link may have typed any name.
    joined = User.objects.filter(
        pk__in=classroom.enrolments.filter(is_from_roster=False).values("user")
    )
    for number, user_id in accounts.owners_of(
        rows, joined | User.objects.filter(pk=classroom.teacher_id)
    ):
        if not (steps[number].member_id or user_id in matched):
            steps[number].member_id = user_id
            steps[number].leave_out(reasons[user_id], is_barred=False)
    return set(reasons)


def mark_taken_ids(
    steps: Mapping[int, Step], rows: Mapping[int, Person], members: list[Person]
) -> None:
    holders = {each.number: each.name for each in members if cells.is_id(each.student_id)}
    for number, row in rows.items():
        if row.number in holders and not steps[number].reason:
            reason = f"{holders[row.number]} is in this class with the same student ID."
            steps[number].leave_out(reason, is_barred=False)


def mark_deactivated(steps: Collection[Step]) -> None:
    inactive = set(User.objects.filter(is_active=False).values_list("pk", flat=True))
    for step in steps:
        if (
            step.uses_account
            and step.account
            and step.account.is_own
            and step.account.user_id in inactive
        ):
            step.leave_out("An admin has deactivated their account.", is_barred=False)
