"""An LMS's people and courses as accounts and classes here."""

from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction
from pylti1p3.names_roles import NamesRolesProvisioningService

from judge.accounts.models import User, fold, private_user
from judge.accounts.provider import is_storable
from judge.classes.models import Classroom, Enrolment
from judge.classes.rosters import enrolments
from judge.classes.rosters.parser.table import MAX_STUDENTS
from judge.classes.rosters.usernames import Usernames
from judge.lms import tool
from judge.lms.claims import Claims, Member, Person
from judge.lms.models import Course, Platform

MAX_PAGES = 200


@dataclass
class Outcome:
    added: int = 0
    # The names of those who seem to be in the class already, by an account that is not linked.
    unlinked: list[str] = field(default_factory=list)
    # Students of the class whom the LMS no longer lists.
    gone: list[Enrolment] = field(default_factory=list)


def make_account(platform: Platform, subject: str, person: Person, usernames: Usernames) -> User:
    """It has no password, and no email address by which one could be set."""
    user = private_user(usernames.take("", person.full_name))
    user.save()
    platform.identities.create(subject=subject, user=user)
    return user


def course_of(platform: Platform, claims: Claims) -> Course | None:
    """The connected course that a launch is from, with the addresses that the launch gives."""
    own = platform.courses.filter(deployment=claims.deployment, context_id=claims.context.id)
    if claims.names and (url := claims.names.context_memberships_url):
        own.update(members_url=url)
    if claims.grades:
        own.update(scopes=claims.grades.scope)
        if claims.grades.lineitems:
            own.update(columns_url=claims.grades.lineitems)
    return own.first()


def title_of(claims: Claims) -> str:
    return (claims.context.title or "").strip()[:200] or "A course"


def connect(platform: Platform, claims: Claims, classroom: Classroom) -> None:
    own = {"deployment": claims.deployment, "context_id": claims.context.id}
    platform.courses.create(classroom=classroom, title=title_of(claims), **own)


def enrol(classroom: Classroom, user: User, person: Person, student_number: str | None) -> None:
    if not enrolments.is_in(classroom, user):
        enrolments.join(user, classroom, person.full_name)
        details = {
            "email": (person.email or "")[:254],
            "student_number": (student_number or "")[:100],
        }
        classroom.enrolments.filter(user=user, email="", student_number="").update(**details)


def learners_of(course: Course) -> list[Member]:
    """Asks the LMS. Raises ValidationError with the cause if that fails."""
    service = NamesRolesProvisioningService(
        tool.connector_to(course.platform), {"context_memberships_url": course.members_url}
    )
    found: dict[str, Member] = {}
    url: str | None = course.members_url
    try:
        for _ in range(MAX_PAGES):
            page, url = service.get_members_page(url)
            if not is_storable(page):
                raise ValueError
            members = map(Member.model_validate, page)
            found |= {
                x.user_id: x for x in members if x.is_learner and x.status in (None, "Active")
            }
            if not url and len(found) <= MAX_STUDENTS:
                return list(found.values())
            if len(found) > MAX_STUDENTS:
                break
    except tool.FAULTS as fault:
        raise ValidationError(tool.in_words(fault)) from None
    raise ValidationError(f"The LMS lists over {MAX_STUDENTS:,} students or {MAX_PAGES} pages.")


@transaction.atomic
def take_roster(course: Course, learners: list[Member]) -> Outcome:
    """Enrols the learners, and makes accounts for those who have none. Nobody is removed."""
    classroom, platform, outcome = course.classroom, course.platform, Outcome()
    enrolments.lock(classroom)
    known = {each.subject: each.user for each in platform.identities.select_related("user")}
    linked = {each.pk for each in known.values()}
    students = list(classroom.enrolments.all())
    others = [each for each in students if each.user_id not in linked]
    taken = {fold(x) for each in others for x in (each.email, each.student_number, each.name) if x}
    usernames = Usernames([])
    for each in learners:
        signs = (each.email, each.lis_person_sourcedid, each.full_name)
        if each.user_id not in known and taken & {fold(x) for x in signs if x}:
            outcome.unlinked.append(each.full_name or each.email or each.user_id)
            continue
        user = known.get(each.user_id) or make_account(platform, each.user_id, each, usernames)
        enrol(classroom, user, each, each.lis_person_sourcedid)
    outcome.added = classroom.enrolments.count() - len(students)
    listed = {known[each.user_id].pk for each in learners if each.user_id in known}
    outcome.gone = [each for each in students if each.user_id in linked - listed]
    return outcome
