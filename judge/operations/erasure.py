"""Deletes an account, with all that is about its owner and all that names them."""

import re
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from judge.access.classes import teachers_of
from judge.accounts.models import User
from judge.changes.journal import without
from judge.changes.models import Change
from judge.changes.notices import tell
from judge.changes.questions import Ask, Question, counted, named
from judge.classes.exams.models import Sitting
from judge.classes.models import Classroom, Enrolment, Extension
from judge.classes.rosters.models import ClassInvitation, RosterAccount
from judge.contests.models import Contest, LogLine, Participant
from judge.contests.models.entrants import Team
from judge.judging import rejudges
from judge.judging.models import Grouping, Job, Similarity
from judge.lms.models import Identity, Launch
from judge.marking.models import MarkRecord
from judge.submissions.models import ContestAttempt, Rejudge

# The kinds of change whose summaries can have a person's name.
KINDS_THAT_NAME = ("class", "assignment", "administration", "contest")
GONE = "[a deleted account]"


@transaction.atomic
def erase(user: User, ask: Ask) -> None:
    """It cannot be undone. Their contests and rejudges, which are about others, go to an admin."""
    admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    heir = next((x for x in admins.select_for_update(no_key=True) if x.pk != user.pk), None)
    if owned := list(Classroom.objects.filter(teacher=user)):
        raise ValidationError(f"Hand over or delete these classes first: {named(owned)}.")
    organised = Contest.objects.filter(organiser=user)
    if heir is None and (user.is_admin or organised.exists()):
        raise ValidationError("The site needs another admin first.")
    classes = list(Classroom.objects.filter(enrolments__user=user))
    effects = [
        f"With it go {counted(user.submissions.count(), 'submission')}, all notes and tokens, "
        "and its places on scoreboards.",
        *[f"Its marks in {named(classes or [''])} go too."] * bool(classes),
        *["The contests that it organises pass to an admin."] * organised.exists(),
        "Problems that it wrote stay, and so do marks and comments that it gave, with no name.",
        "This cannot be undone.",
    ]
    ask(Question(f"Delete the account {user}?", effects, "Delete it for good"))
    namesakes = list(teams_named_after(user))
    forget_mentions(user)
    pass_on_work(user, heir)
    for each in classes:
        if each.archived_at is None:
            text = f"A student of {each} has had their account deleted, with their work and marks."
            tell(teachers_of(each), text, each.get_absolute_url())
    for contest in Contest.objects.filter(pk__in=contests_of(user)).order_by("pk"):
        contest.note_change()
        contest.note_news()
    problems = user.submissions.values("problem")
    Similarity.objects.filter(problem__in=problems).delete()
    Grouping.objects.filter(problem__in=problems, assignment__classroom__in=classes).delete()
    for each_identity in Identity.objects.filter(user=user):
        own = Launch.objects.filter(platform=each_identity.platform_id)
        # The rows stay, as they are what refuses a replay.
        own.filter(claims__sub=each_identity.subject).update(claims={}, digest="")
    user.delete()
    for team in namesakes:
        team.delete()


def contests_of(user: User) -> set[int]:
    """Someone who was let leave may still have attempts on their team's row."""
    rows = (
        Participant.objects.filter(user=user),
        ContestAttempt.objects.filter(submission__user=user),
    )
    return {pk for each in rows for pk in each.values_list("contest", flat=True)}


def teams_named_after(user: User) -> QuerySet[Team]:
    """A file that lists people by themselves makes each a team of their own name."""
    own = Team.objects.filter(
        members__user=user, name__in=RosterAccount.objects.filter(user=user).values("name")
    )
    return own.exclude(members__in=Participant.objects.exclude(user=user)).exclude(
        attempts__in=ContestAttempt.objects.exclude(submission__user=user)
    )


def pass_on_work(user: User, heir: User | None) -> None:
    started = Rejudge.objects.filter(created_by=user)
    for each in started.filter(applied_at=None):
        rejudges.discard(each)
    if heir:
        started.update(created_by=heir)
        Contest.objects.filter(organiser=user).update(organiser=heir)
    Job.objects.filter(user=user).exclude(judging__submission__user=user).update(user=None)


def forget_mentions(user: User) -> None:
    """Removes the user from what others have stored."""
    listed = (Enrolment.objects, RosterAccount.objects, ClassInvitation.objects)
    names = {x for rows in listed for x in rows.filter(user=user).values_list("name", flat=True)}
    owned: list[QuerySet[Any]] = [
        User.objects.filter(pk=user.pk),
        user.submissions.all(),
        Participant.objects.filter(user=user),
        teams_named_after(user),
        ContestAttempt.objects.filter(submission__user=user),
        *(rows.filter(user=user) for rows in listed),
        *(x.objects.filter(enrolment__user=user) for x in (Extension, MarkRecord, Sitting)),
    ]
    theirs = {(x.model._meta.label, pk) for x in owned for pk in x.values_list("pk", flat=True)}
    others = Change.objects.exclude(user=user)
    for pk in list(others.values_list("pk", flat=True)):
        for change in others.select_for_update().filter(pk=pk):
            steps, dropped = without(change.steps, theirs)
            summary = change.summary
            if change.kind in KINDS_THAT_NAME:
                former = {row["name"] for row in dropped if "student_number" in row}
                summary = unnamed(summary, {user.username, *names, *former})
            if dropped and not steps:
                change.delete()
            elif (steps, summary) != (change.steps, change.summary):
                others.filter(pk=pk).update(steps=steps, summary=summary)
    for line in LogLine.objects.filter(
        Q(text__contains=user.username) | Q(contest__in=contests_of(user))
    ):
        line.text = unnamed(line.text, {user.username, *names})
        line.save(update_fields=["text"])
    ending = f" by {user.username}"
    for each in Rejudge.objects.filter(description__endswith=ending):
        each.description = f"{each.description.removesuffix(ending)} of a deleted account"
        each.save(update_fields=["description"])
    about = Q(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk))
    LogEntry.objects.filter(about).delete()


def unnamed(text: str, names: set[str]) -> str:
    """What follows a name in brackets is an ID or an email, to tell namesakes apart."""
    words = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    return re.sub(rf"(?<![\w.@+-])({words})(?![\w@+-]|\.\w)( \([^()]*\))?", GONE, text)
