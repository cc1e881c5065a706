"""Appointing a class's teachers and assistants, and handing the class over."""

from django.core.exceptions import ValidationError
from django.db import transaction

from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.notices import tell
from judge.changes.questions import Ask, Question, counted, named
from judge.classes.models import Classroom, Enrolment, Role, Staff
from judge.classes.rosters import enrolments, slips
from judge.classes.rosters.models import RosterAccount

MAX_STAFF = 100


@transaction.atomic
def appoint(classroom: Classroom, user: User, role: str, sections: list[str], ask: Ask) -> Journal:
    """Gives someone a role, in place of any that they have. No sections means all students."""
    enrolments.lock(classroom)
    if user.pk == classroom.teacher_id:
        raise ValidationError({"username": "That is the class's owner."})
    if classroom.enrolments.filter(user=user).exists():
        raise ValidationError({"username": "They are a student here. Remove them first."})
    if role == Role.TEACHER and not user.may_host:
        raise ValidationError({"role": "Ask an admin to make them a teacher first."})
    if role == Role.TEACHER and sections:
        raise ValidationError({"sections": "A teacher has the whole class. Tick no section."})
    if classroom.staff.exclude(user=user).values("user").distinct().count() >= MAX_STAFF:
        raise ValidationError(f"A class may have {MAX_STAFF} people on its staff.")
    students = classroom.enrolments.filter(**{"section__in": sections} if sections else {})
    whose = named(sections) if sections else "the whole class"
    effects = [
        f"They will see the names, the work and the marks of {whose} "
        f"({counted(students.count(), 'student')}), and can change those marks.",
        "They can change the class, its students and its assignments."
        if role == Role.TEACHER
        else "They will see every assignment, even before it opens, but can change none.",
    ]
    title = "a teacher" if role == Role.TEACHER else "an assistant"
    ask(Question(f"Make {user} {title}?", effects, "Add them"))
    journal = Journal()
    journal.delete(classroom.staff.filter(user=user))
    posts = (Staff(classroom=classroom, user=user, role=role, section=x) for x in sections or [""])
    journal.made(*Staff.objects.bulk_create(posts))
    slips.end_slip(user)
    tell([user.pk], f"You are now {title} of {classroom}.", classroom.get_absolute_url())
    return journal


@transaction.atomic
def dismiss(classroom: Classroom, user: User, ask: Ask) -> Journal:
    effects = ["They will no longer see the class. The marks and comments that they gave stay."]
    ask(Question(f"Take {user} off the staff?", effects, "Take them off"))
    journal = Journal()
    journal.delete(classroom.staff.filter(user=user))
    return journal


@transaction.atomic
def hand_over(classroom: Classroom, heir: User, ask: Ask) -> Journal:
    """Makes one of its teachers the owner. The owner until now stays as a teacher."""
    own = Classroom.objects.select_for_update(no_key=True).filter(pk=classroom.pk)
    owner, posts = own.get().teacher, classroom.staff.filter(user=heir, role=Role.TEACHER)
    if not (heir.may_host and heir.is_active and posts.exists()):
        raise ValidationError("A class can be handed over only to one of its teachers.")
    effects = [f"Only they can then delete it or hand it on. {owner} stays as a teacher."]
    ask(Question(f"Hand {classroom} over to {heir}?", effects, "Hand it over"))
    journal = Journal()
    journal.update(own, teacher_id=heir.pk)
    journal.update(classroom.staff.filter(pk=posts.get().pk), user_id=owner.pk)
    elsewhere = Enrolment.objects.filter(classroom__teacher=owner).values("user")
    accounts = RosterAccount.objects.filter(
        teacher=owner, user__in=classroom.enrolments.values("user")
    )
    journal.update(accounts.exclude(user__in=elsewhere), teacher_id=heir.pk)
    tell([heir.pk], f"{classroom} is handed over to you.", classroom.get_absolute_url())
    return journal
