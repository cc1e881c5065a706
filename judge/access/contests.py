"""What someone may see and do in a contest."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.validators import slug_re
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.http import Http404

from judge.accounts.models import User
from judge.contests.models import Contest, Entry, Message, Participant, Phase, Timing, Withdrawal
from judge.infra import clock
from problems.models import Problem


@dataclass(frozen=True)
class Seat:
    """One person's view of a contest: their role, their clock, and what they may see and do."""

    contest: Contest
    user: User | None
    participant: Participant | None
    # If it was found through a problem that is running for them: what competing_on() gave.
    running: tuple[Participant, ...] = ()

    @property
    def is_organiser(self) -> bool:
        user = self.user
        return bool(user and (user.is_admin or user.pk == self.contest.organiser_id))

    @property
    def is_virtual(self) -> bool:
        return bool(self.participant and self.participant.is_virtual)

    @property
    def phase(self) -> Phase:
        return (self.participant or self.contest).phase

    @property
    def starts_at(self) -> datetime:
        return (self.participant or self.contest).starts_at

    @property
    def ends_at(self) -> datetime:
        return (self.participant or self.contest).ends_at

    @property
    def time_left(self) -> timedelta:
        """The time until the start, and after that until the end."""
        if self.phase is Phase.UPCOMING:
            return self.starts_at - clock.now()
        left = self.contest.length - self.contest.time_at(clock.now())
        return max(self.ends_at - clock.now() if self.is_virtual else left, timedelta())

    @property
    def is_paused(self) -> bool:
        return not self.is_virtual and self.contest.is_paused

    @property
    def disqualified_for(self) -> str:
        own = None if self.is_virtual else self.participant
        return own.entrant.disqualified_for if own else ""

    @property
    def is_competing(self) -> bool:
        return bool(self.participant) and self.phase is Phase.RUNNING

    @property
    def sees_problems(self) -> bool:
        has_begun = self.is_competing or self.is_virtual or self.contest.phase is Phase.OVER
        return self.is_organiser or has_begun

    @property
    def replays_board(self) -> bool:
        """Whether they get the scoreboard of their virtual run.

        An organiser gets the real one while it is frozen, as they need it to reveal the results.
        """
        return self.is_virtual and not (self.is_organiser and self.contest.is_frozen)

    @property
    def sees_news(self) -> bool:
        return self.sees_problems or bool(self.participant)

    @property
    def may_ask(self) -> bool:
        return bool(self.participant) and self.contest.phase is not Phase.OVER

    def entries(self) -> list[Entry]:
        every = self.contest.entries.select_related("problem__current")
        return list(every) if self.sees_problems else []

    def news(self) -> QuerySet[Message]:
        """The answers and announcements that a participant has not read. Others get the latest."""
        answered = self.messages().exclude(answer="")
        if self.participant is None:
            return answered[:1]
        read_until = self.participant.read_until
        return answered.filter(updated_at__gt=read_until) if read_until else answered

    def unanswered_count(self) -> int:
        return self.messages().filter(answer="").count() if self.is_organiser else 0

    def messages(self) -> QuerySet[Message]:
        """The questions and announcements that they may read, the latest first."""
        entry = self.contest.entries.filter(problem=OuterRef("problem"))
        every = self.contest.messages.annotate(position=Subquery(entry.values("position")))
        every = every.order_by("-updated_at", "-pk")
        if self.is_organiser:
            return every
        if self.is_virtual and self.is_competing:
            # A message appears as far into the virtual run as it did into the real contest.
            elapsed = clock.now() - self.starts_at
            every = every.filter(updated_at__lte=self.contest.moment_at(elapsed))
        if not self.sees_news:
            return every.none()
        own = Q(asker=self.user) if self.user else Q(pk=None)
        if self.participant and self.participant.team_id:
            own |= Q(team=self.participant.team_id)
        return every.filter(Q(is_for_all=True) | own)

    def check_open(self) -> None:
        if self.contest.phase is Phase.UPCOMING:
            raise PermissionDenied("This contest has not started.")
        if self.contest.phase is Phase.RUNNING and not self.participant:
            raise PermissionDenied("Join this contest before you submit to it.")

    def asker(self) -> Participant:
        """Their participant, for asking a question. Raises unless they may ask one now."""
        if not self.participant:
            raise PermissionDenied("Only participants may ask.")
        if not self.may_ask:
            raise ValidationError("The contest is over, so it takes no more questions.")
        return self.participant

    def check_submitting(self, problem: Problem) -> None:
        self.check_open()
        if not (self.running or self.contest.entries.filter(problem=problem).exists()):
            raise Http404(f"This contest has no problem {problem.slug!a}.")

    @property
    def why_not_now(self) -> str:
        """Why their contest takes nothing from them at the moment, or ""."""
        if self.is_competing and self.disqualified_for:
            return f"You are disqualified from {self.contest}: {self.disqualified_for}"
        return f"{self.contest} is paused. Submit again when it goes on." * self.is_paused


class CodeNeeded(PermissionDenied):
    def __init__(self) -> None:
        super().__init__("This contest is for those who have joined it with its code.")


def contests_for(user: User | None) -> QuerySet[Contest]:
    if user is None:
        return Contest.objects.filter(join_code="")
    if user.is_admin:
        return Contest.objects.all()
    joined = Participant.objects.filter(user=user).values("contest")
    return Contest.objects.filter(Q(join_code="") | Q(organiser=user) | Q(pk__in=joined))


def contest_named(slug: str) -> Contest:
    found = Contest.objects.filter(slug=slug).first() if slug_re.match(slug) else None
    if found is None:
        raise Http404(f"There is no contest {slug[:100]!a}.")
    return found


def seat_for(user: User | None, slug: str) -> Seat:
    contest = contest_named(slug)
    seat = Seat(contest, user, contest.participants.filter(user=user).first() if user else None)
    if contest.join_code and not (seat.participant or seat.is_organiser):
        raise CodeNeeded
    return seat


def organised_by(user: User | None, slug: str) -> Seat:
    seat = seat_for(user, slug)
    if not seat.is_organiser:
        raise PermissionDenied("Only this contest's organiser may do that.")
    return seat


def check_hosting(user: User) -> None:
    if not user.may_host:
        raise PermissionDenied(
            "Classes and contests are run by teachers. An admin can make you one."
        )


def competing_on(user_id: int, problem_id: int) -> list[Participant]:
    """The user as a participant of each contest that has this problem and is running for them.

    Real contests come before virtual runs, and then the first to end comes first.
    """
    own = Participant.objects.filter(user=user_id, contest__entries__problem=problem_id)
    running = (
        each for each in own.select_related("contest", "team") if each.phase is Phase.RUNNING
    )
    return sorted(running, key=lambda each: (each.is_virtual, each.ends_at))


def seat_at(user: User | None, problem: Problem, slug: str = "") -> Seat | None:
    """The user's seat in the contest through which they see a problem, or None.

    `slug` picks among several running contests, or names a past one.
    """
    # problem_for() knows this at no cost, and most problems are in none.
    if not getattr(problem, "is_in_contest", True):
        return None
    running = competing_on(user.pk, problem.pk) if user else []
    if running:
        real = [each for each in running if not each.is_virtual] or running
        chosen = next((each for each in real if each.contest.slug == slug), real[0])
        return Seat(chosen.contest, user, chosen, tuple(running))
    if slug_re.match(slug) and Entry.objects.filter(contest__slug=slug, problem=problem).exists():
        seat = seat_for(user, slug) if contests_for(user).filter(slug=slug).exists() else None
        return seat if seat and seat.phase is Phase.OVER else None
    return None


def withdrawals_of(user: User | None, problem: Problem) -> QuerySet[Withdrawal]:
    own = Withdrawal.objects.filter(participant__user=user, problem=problem)
    return own.select_related("participant__contest")


def is_frozen() -> Exists:
    """A condition for a query on submissions: a contest's freeze hides the result."""
    return Exists(
        Contest.objects.filter(
            Q(thawed_at=None) | Q(thawed_at__lt=F("freeze_at")),
            attempts__submission=OuterRef("pk"),
            attempts__timing=Timing.LIVE,
            freeze_at__lte=OuterRef("created_at"),
            ends_at__gt=OuterRef("created_at"),
        )
    )
