"""What a jury decides about an entrant, a participant or a submission."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.urls import reverse

from judge.access.people import Names
from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.models import Change
from judge.changes.questions import Ask, Prompt, agree, counted
from judge.contests.models import Participant, Phase
from judge.contests.models.entrants import Team
from judge.hosting import team_imports, teams
from judge.hosting.contest_changes import CONTEST, changing
from judge.submissions.models import ContestAttempt

Entrant = Team | Participant


def name_of(entrant: Entrant) -> str:
    """As the organiser knows them, who reads the log whoever writes it."""
    if isinstance(entrant, Team):
        return entrant.name
    contest, person = entrant.contest, entrant.user
    is_made = team_imports.made_accounts(contest).filter(user=person).exists()
    name = person.username if is_made else Names(contest.organiser).of(person, contest.pk)
    return f"{name} of {entrant.team}" if entrant.team else name


def row_of(thing: Entrant | ContestAttempt) -> QuerySet[Any]:
    return type(thing)._default_manager.filter(pk=thing.pk)


def record(user: User, thing: Entrant | ContestAttempt, journal: Journal, summary: str) -> Change:
    link = reverse("contests:desk", args=[thing.contest.slug])
    return CONTEST.record(user, thing.contest_id, journal, summary, link)


def decide(
    user: User, thing: Entrant | ContestAttempt, prompt: Prompt, summary: str, **values: Any
) -> Change | None:
    """Sets these values. Returns None, and asks nothing, if it has them already."""
    if row_of(thing).filter(**values).exists():
        return None
    with changing(thing.contest_id, prompt):
        journal = Journal()
        journal.update(row_of(thing), **values)
        return record(user, thing, journal, summary)


def ignore(user: User, attempt: ContestAttempt, reason: str, ask: Ask = agree) -> Change | None:
    title = f"Submission {attempt.submission_id}"
    prompt = Prompt(ask, f"Ignore {title.lower()}?", "Ignore it")
    return decide(user, attempt, prompt, f"{title} is ignored: {reason}", ignored_for=reason)


def count_again(
    user: User, attempt: ContestAttempt, reason: str, ask: Ask = agree
) -> Change | None:
    title = f"Submission {attempt.submission_id}"
    prompt = Prompt(ask, f"Count {title.lower()} again?", "Count it again")
    return decide(user, attempt, prompt, f"{title} counts again: {reason}", ignored_for="")


def disqualify(user: User, entrant: Entrant, reason: str, ask: Ask = agree) -> Change | None:
    name = name_of(entrant)
    effect = f"{name} will leave the scoreboard, can submit no more, and will be told the reason."
    prompt = Prompt(ask, f"Disqualify {name}?", "Disqualify", [effect])
    return decide(
        user, entrant, prompt, f"{name} is disqualified: {reason}", disqualified_for=reason
    )


def reinstate(user: User, entrant: Entrant, reason: str, ask: Ask = agree) -> Change | None:
    name = name_of(entrant)
    prompt = Prompt(ask, f"Reinstate {name}?", "Reinstate")
    return decide(user, entrant, prompt, f"{name} is reinstated: {reason}", disqualified_for="")


def edit(user: User, entrant: Entrant, values: dict[str, Any], ask: Ask = agree) -> Change | None:
    if isinstance(entrant, Team):
        teams.check_name(entrant.contest, values["name"], entrant)
    if "category" in values:
        spelled = teams.Categories(entrant.contest, entrant).spelled(values["category"])
        values = values | {"category": spelled}
    new = [
        ("a guest" if value else "ranked")
        if field == "is_guest"
        else f"{field.replace('_', ' ')} “{value}”"
        for field, value in values.items()
        if getattr(entrant, field) != value
    ]
    summary = f"{name_of(entrant)} is changed: {', '.join(new)}."
    return decide(user, entrant, Prompt(ask, "Before you save", "Save it so"), summary, **values)


def let_leave(user: User, participant: Participant, ask: Ask = agree) -> Change:
    contest, name, journal = participant.contest, name_of(participant), Journal()
    effects = [
        f"{name} will no longer take part, and will be told. They may join again.",
        "What they have sent still counts for their team."
        if participant.team_id
        else "What they have sent is kept, and counts again if they do.",
    ]
    with changing(contest.pk, Prompt(ask, f"Let {name} leave?", "Let them leave", effects)):
        if contest.phase is Phase.OVER:
            raise ValidationError("The contest is over. Make them a guest, or disqualify them.")
        if participant.entrant.disqualified_for:
            raise ValidationError("They are disqualified, and could come back as if they were not.")
        journal.delete(row_of(participant))
        return record(user, participant, journal, f"{name} has left {contest}.")


def delete_team(user: User, team: Team, ask: Ask = agree) -> Change:
    journal, members = Journal(), list(team.members.values_list("user", flat=True))
    effect = f"Its {counted(len(members), 'member')} will leave the contest. Accounts are kept."
    with changing(team.contest_id, Prompt(ask, f"Delete {team}?", "Delete the team", [effect])):
        if team.attempts.exists():
            raise ValidationError("This team has submissions, so it is kept. Disqualify it.")
        journal.delete(row_of(team))
        return record(user, team, journal, f"The team {team} is deleted.")
