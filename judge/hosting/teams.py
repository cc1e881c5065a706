"""Teams that participants form themselves, by invitation."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction

from judge.access import admission
from judge.accounts.models import User, fold
from judge.accounts.tokens import as_issued, readable_secret
from judge.changes.journal import Journal
from judge.changes.notices import tell
from judge.changes.questions import Ask
from judge.changes.undo import ChangeKind
from judge.contests.models import Contest, Participant, Phase
from judge.contests.models.entrants import Team
from judge.hosting.contest_changes import locked
from judge.submissions.models import attempts_of

# Longer than a contest's code, so that neither is ever taken for the other.
CODE_LETTERS = 12


def new_code() -> str:
    return readable_secret(CODE_LETTERS)


def with_code(typed: str) -> Team | None:
    return Team.objects.filter(join_code=as_issued(typed)).select_related("contest").first()


def is_team_code(typed: str) -> bool:
    return len(as_issued(typed)) == CODE_LETTERS


def check_name(contest: Contest, name: str, own: Team | None = None) -> None:
    others = contest.teams.exclude(pk=own.pk if own else 0).values_list("name", flat=True)
    if fold(name) in map(fold, others):
        raise ValidationError(f"This contest has a team called {name} already.")


class Categories(dict[str, str]):
    """Gives a category the spelling that the contest has for it, so that none is split in two."""

    def __init__(self, contest: Contest, apart_from: Team | Participant | None = None) -> None:
        entrants = (*contest.teams.all(), *contest.participants.exclude(category=""))
        super().__init__({fold(x.category): x.category for x in entrants if x != apart_from})

    def spelled(self, typed: str) -> str:
        return self.setdefault(fold(typed), typed)


def why_fixed(participant: Participant, team: Team | None = None) -> str:
    """Why they cannot join this team now, or with None form one, or ""."""
    if participant.contest.phase is Phase.OVER or participant.is_virtual:
        return "This contest is over."
    if participant.team:
        return f"You are in the team {participant.team} already."
    if participant.disqualified_for:
        return "You are disqualified from this contest."
    sent_for = set(attempts_of(participant).values_list("team", flat=True))
    if None in sent_for:
        return "You have submitted to this contest on your own."
    return "You have submitted for another team." * bool(sent_for - {team and team.pk})


def enter(participant: Participant, team: Team) -> None:
    Participant.objects.filter(pk=participant.pk).update(team=team)
    if participant.is_guest:
        Team.objects.filter(pk=team.pk).update(is_guest=True)
    team.contest.note_change()
    team.contest.note_news()


@transaction.atomic
def form(user: User, contest: Contest, name: str, institution: str, category: str) -> Team:
    contest = locked(contest)
    if contest.team_size == 1:
        raise ValidationError("In this contest, only the organiser makes teams.")
    participant = admission.join(user, contest)
    if reason := why_fixed(participant):
        raise ValidationError(reason)
    check_name(contest, name)
    team = contest.teams.create(
        name=name,
        institution=institution,
        category=Categories(contest).spelled(category),
        join_code=new_code(),
    )
    enter(participant, team)
    return team


@transaction.atomic
def accept(user: User, team: Team) -> None:
    """Joins a team by its link, which also admits to its contest. Doing so again is harmless."""
    contest, members = locked(team.contest), list(team.members.values_list("user", flat=True))
    if user.pk in members:
        return
    participant = admission.join(user, contest, contest.join_code)
    if reason := why_fixed(participant, team):
        raise ValidationError(reason)
    if team.disqualified_for:
        raise ValidationError(f"{team} is disqualified.")
    if len(members) >= contest.team_size:
        raise ValidationError(f"{team} is full. The organiser sets the size of teams.")
    enter(participant, team)
    tell(members, f"Someone has joined {team} in {contest}.", f"{contest.get_absolute_url()}team/")


def may_leave(participant: Participant) -> bool:
    """Later, only the jury lets them: leaving would open the hints and the failing tests."""
    is_early = participant.contest.phase is Phase.UPCOMING
    return is_early and not participant.entrant.disqualified_for


def leave(participant: Participant) -> Journal:
    """Call it in a transaction. A team goes with its last member."""
    contest, team, journal = locked(participant.contest), participant.team, Journal()
    if not may_leave(participant):
        raise ValidationError("You cannot leave by yourself now. Ask the organiser.")
    journal.delete(contest.participants.filter(pk=participant.pk))
    if team and not (team.members.exists() or team.attempts.exists()):
        journal.delete(contest.teams.filter(pk=team.pk))
    contest.note_change()
    contest.note_news()
    return journal


@contextmanager
def undoing(user: User, contest_id: int, ask: Ask) -> Iterator[None]:
    contest = Contest.objects.select_for_update(no_key=True).filter(pk=contest_id).first()
    if contest is None or contest.phase is not Phase.UPCOMING:
        raise ValidationError("The contest has started, or is gone.")
    own = contest.participants.filter(user=user)
    if not all(map(may_leave, own.all())):
        raise ValidationError("You cannot leave by yourself now. Ask the organiser.")
    others = set(contest.participants.exclude(user=user))
    yield
    if others != set(contest.participants.exclude(user=user)):
        raise ValidationError("Others have joined your team since. Leave from the contest's page.")
    for each in own.exclude(team=None):
        if contest.participants.filter(team=each.team_id).count() > contest.team_size > 1:
            raise ValidationError(f"{each.team} is full by now.")
    contest.note_change()
    contest.note_news()


LEAVING = ChangeKind("leaving", undoing)
