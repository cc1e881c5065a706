"""A contest's questions and announcements."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction

from judge.contests.models import Contest, Message, Participant
from judge.infra import clock
from problems.models import Problem

MAX_UNANSWERED = 5
MAX_CHARACTERS = 4000


@transaction.atomic
def ask(asker: Participant, problem: Problem | None, question: str) -> None:
    contest = asker.contest
    contest.note_news()
    own = {"team": asker.team_id} if asker.team_id else {"asker": asker.user_id}
    waiting = contest.messages.filter(**own, answer="")
    if waiting.filter(problem=problem, question=question).exists():
        return
    if waiting.count() >= MAX_UNANSWERED:
        raise ValidationError(f"You have {MAX_UNANSWERED} questions waiting. Wait for an answer.")
    contest.messages.create(
        asker_id=asker.user_id,
        team_id=asker.team_id,
        problem=problem,
        question=question,
        updated_at=clock.now(),
    )


def announce(contest: Contest, problem: Problem | None, text: str) -> Message:
    contest.note_news()
    return contest.messages.create(
        problem=problem, answer=text, is_for_all=True, updated_at=clock.now()
    )


def mark_read(reader: Participant | None, until: datetime) -> None:
    if reader:
        own = Participant.objects.filter(pk=reader.pk)
        own.exclude(read_until__gte=until).update(read_until=until)
        reader.refresh_from_db(fields=["read_until"])
