"""Writes a contest's log, which its jury reads."""

from judge.accounts.models import User
from judge.contests.models import Contest, LogLine
from judge.infra import clock


def log(user: User, contest_id: int, text: str) -> None:
    if Contest.objects.filter(pk=contest_id).exists():
        LogLine.objects.create(contest_id=contest_id, user=user, text=text, created_at=clock.now())
