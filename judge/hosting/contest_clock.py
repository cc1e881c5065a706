"""Pauses, resumes and extends a contest."""

from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError

from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.models import Change
from judge.changes.questions import Ask, Prompt, agree, counted
from judge.contests.models import Contest, Phase
from judge.contests.pauses import MAX_PAUSE, MAX_PAUSES
from judge.hosting.contest_changes import CONTEST, changing, locked
from judge.infra import clock

MAX_EXTENSION_MINUTES = 7 * 24 * 60


def pause(user: User, contest: Contest) -> Change | None:
    """Returns None if it is paused already."""
    with changing(contest.pk, Prompt(agree, "", "")):
        contest, now = locked(contest), clock.now()
        if contest.phase is not Phase.RUNNING:
            raise ValidationError("Only a contest that is running can be paused.")
        if contest.is_paused:
            return None
        if len(contest.pauses) >= MAX_PAUSES:
            raise ValidationError(f"A contest may be paused {MAX_PAUSES} times at most.")
        pauses = [*contest.pauses, [now.isoformat(), (now + MAX_PAUSE).isoformat()]]
        return put_off(user, contest, MAX_PAUSE, f"{contest} is paused.", pauses=pauses)


def resume(user: User, contest: Contest) -> Change | None:
    """Returns None if it is not paused."""
    with changing(contest.pk, Prompt(agree, "", "")):
        contest, now = locked(contest), clock.now()
        if not contest.is_paused:
            return None
        *earlier, (begin, end) = contest.pauses
        pauses, unused = [*earlier, [begin, now.isoformat()]], datetime.fromisoformat(end) - now
        return put_off(user, contest, -unused, f"{contest} is running again.", pauses=pauses)


def extend(user: User, contest: Contest, minutes: int, ask: Ask = agree) -> Change:
    with changing(contest.pk, Prompt(ask, "Before you extend it", "Extend it")):
        contest, span = locked(contest), timedelta(minutes=minutes)
        summary = f"{contest} is extended by {counted(minutes, 'minute')}."
        if contest.phase is Phase.OVER and contest.ends_at + span > clock.now():
            # Or new attempts in those cells would show.
            return put_off(user, contest, span, summary, revealed=[])
        return put_off(user, contest, span, summary)


def put_off(user: User, contest: Contest, span: timedelta, summary: str, **more: Any) -> Change:
    """Moves the end, and the freeze too unless it has begun."""
    if contest.freeze_at and contest.freeze_at > clock.now():
        more["freeze_at"] = contest.freeze_at + span
    journal = Journal()
    journal.update(Contest.objects.filter(pk=contest.pk), ends_at=contest.ends_at + span, **more)
    return CONTEST.record(user, contest.pk, journal, summary, contest.get_absolute_url())
