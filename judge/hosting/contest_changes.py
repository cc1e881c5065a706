"""Surrounds any change to a contest: asks first, keeps what derives from it true, tells people."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from judge.access.contests import Seat
from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.models import Change
from judge.changes.notices import tell, tell_each
from judge.changes.questions import Ask, Prompt
from judge.changes.undo import ChangeKind
from judge.classes.models import Assignment
from judge.contests import messages
from judge.contests.log import log
from judge.contests.models import Contest, Phase, Timing, Withdrawal
from judge.hosting import contest_effects
from judge.hosting.contest_effects import State, state_of
from judge.judging.jobs import marks
from judge.standings import progress
from judge.submissions.models import sent_to


def locked(contest: Contest) -> Contest:
    return Contest.objects.select_for_update(no_key=True).get(pk=contest.pk)


def state_now(contest_id: int) -> State | None:
    contest = Contest.objects.select_for_update(no_key=True).filter(pk=contest_id).first()
    return state_of(contest) if contest else None


@contextmanager
def changing(contest_id: int, prompt: Prompt) -> Iterator[None]:
    """Wraps a change to a contest: locks it, asks about the effects, and tells the participants.

    The block may create or delete the contest.
    """
    with transaction.atomic():
        before = state_now(contest_id)
        yield
        if after := state_now(contest_id):
            after.contest.check_times()
            upheavals = contest_effects.upheavals(before, after) if before else ()
            prompt.put(*contest_effects.exposures(before, after), *upheavals)
            if before:
                follow(before, after)
            else:
                people = after.contest.participants.values_list("user", flat=True)
                tell(people, f"{after.contest} is on again.", after.contest.get_absolute_url())


def follow(before: State, after: State) -> None:
    after.contest.note_change()
    after.contest.note_news()  # So that every open page gets the new times.
    progress.refresh((user, problem) for _, user, problem in before.frozen ^ after.frozen)
    thawed = {problem for _, _, problem in before.frozen ^ after.frozen}
    for each in Assignment.objects.filter(exercises__problem__in=thawed).distinct():
        marks.request(each)
    note_withdrawals(before, after)
    tell_participants(before, after)


def note_withdrawals(before: State, after: State) -> None:
    contest = after.contest
    Withdrawal.objects.filter(participant__contest=contest, problem__in=after.entries).delete()
    Withdrawal.objects.bulk_create(
        Withdrawal(participant=participant, problem_id=problem_id)
        for problem_id in before.entries.keys() - after.entries.keys()
        if before.audience_of(problem_id)
        for participant in contest.participants.all()
    )


def tell_participants(before: State, after: State) -> None:
    contest, news = after.contest, " ".join(contest_effects.news_of(before, after))
    told = contest_effects.told_of(before, after)
    if news and before.phase is after.phase is Phase.RUNNING:
        # Their open pages show this at once, which a notice would only repeat.
        messages.announce(contest, None, news)
    elif news:
        told = dict.fromkeys(contest.participants.values_list("user", flat=True), "") | told
    opening = f"{contest} was changed. {news}" if news else f"{contest}:"
    texts = {pk: f"{opening} {own}".strip() for pk, own in told.items()}
    tell_each(texts, contest.get_absolute_url())


@contextmanager
def undoing(user: User, contest_id: int, ask: Ask) -> Iterator[None]:
    with changing(contest_id, Prompt(ask, "This affects participants", "Go ahead")):
        check_organiser(user, contest_id)
        before = sent_in_pauses(contest_id)
        yield
        check_organiser(user, contest_id)
        if sent_in_pauses(contest_id) > before:
            raise ValidationError("Solutions have been sent since. Pause the contest anew instead.")


def sent_in_pauses(contest_id: int) -> int:
    return sum(
        sent_to(contest, Timing.LIVE).filter(created_at__gte=begin, created_at__lt=end).count()
        for contest in Contest.objects.filter(pk=contest_id)
        for begin, end in contest.pauses
    )


def check_organiser(user: User, contest_id: int) -> None:
    contest = Contest.objects.filter(pk=contest_id).first()
    if contest and not Seat(contest, user, None).is_organiser:
        raise PermissionDenied("Only this contest's organiser may do that.")


class ContestChanges(ChangeKind):
    """Each change is also written into the contest's log, and so is undoing it."""

    def record(
        self, user: User, subject_id: int, journal: Journal, summary: str, link: str
    ) -> Change:
        log(user, subject_id, summary)
        return super().record(user, subject_id, journal, summary, link)

    def note_undoing(self, change: Change) -> None:
        done = "Undone" if change.is_undone else "Done again"
        log(change.user, change.subject_id, f"{done}: {change.summary}")


CONTEST = ContestChanges("contest", undoing)
