"""Makes a contest's teams from a file, with an account for each member."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import QuerySet
from django.urls import reverse

from judge.accounts.models import User, fold, private_user
from judge.changes.journal import Journal
from judge.changes.models import Change
from judge.changes.questions import Ask, Prompt, agree, counted, named
from judge.classes.rosters import usernames
from judge.classes.rosters.accounts import in_the_care_of
from judge.classes.rosters.models import RosterAccount
from judge.contests.models import Contest, Participant, Phase
from judge.contests.models.entrants import Team
from judge.hosting import teams
from judge.hosting.contest_changes import CONTEST, changing, locked
from judge.hosting.team_file import MAX_TEAMS, ListedTeam, Member, TeamFile


def made_accounts(contest: Contest) -> QuerySet[RosterAccount]:
    """The accounts of participants that the organiser's files made, and may make links for."""
    own = in_the_care_of(contest.organiser_id).filter(user__is_active=True)
    return own.filter(user__in=contest.participants.values("user"))


def import_teams(user: User, contest: Contest, file: TeamFile, ask: Ask = agree) -> Change:
    """All or nothing. Undoing it takes the teams away, and leaves the accounts."""
    prompt, journal = Prompt(ask, "Add these teams?", "Add the teams"), Journal()
    with changing(contest.pk, prompt):
        contest = locked(contest)
        present = set(map(fold, contest.teams.values_list("name", flat=True)))
        new = [each for each in file.teams if fold(each.name) not in present]
        check_room(contest, len(present), len(new))
        people = [each for team in new for each in team.accounts]
        known = known_accounts(contest, people)
        fresh = iter(make_accounts(contest, [x for x in people if fold(x.username) not in known]))
        made, categories = [team_of(contest, each) for each in new], teams.Categories(contest)
        for each in made:
            each.category = categories.spelled(each.category)
        Team.objects.bulk_create(made)
        members = Participant.objects.bulk_create(
            Participant(
                contest=contest, team=team, user_id=known.get(fold(x.username)) or next(fresh)
            )
            for team, listed in zip(made, new, strict=True)
            for x in listed.accounts
        )
        journal.made(*made)
        journal.made(*members)
        accounts = counted(len(people) - len(known), "new account")
        prompt.effects.append(f"{counted(len(new), 'team')} will be added, with {accounts}.")
        if known:
            prompt.effects.append(f"{counted(len(known), 'account')} that you made will be used.")
        if skipped := [each.name for each in file.teams if fold(each.name) in present]:
            prompt.effects.append(f"Left as they are, being here already: {named(skipped)}.")
        if file.unused_columns:
            prompt.effects.append(f"Columns that are not used: {named(file.unused_columns)}.")
        summary = f"{counted(len(new), 'team')} added to {contest}: {named(made)}."
        link = reverse("contests:entrants", args=[contest.slug])
        return CONTEST.record(user, contest.pk, journal, summary, link)


def check_room(contest: Contest, present: int, new: int) -> None:
    if contest.phase is Phase.OVER:
        raise ValidationError("This contest is over, so it takes no more teams.")
    if not new:
        raise ValidationError("The contest has all of these teams already.")
    if present + new > MAX_TEAMS:
        raise ValidationError(f"A contest may have {MAX_TEAMS:,} teams at most.")


def team_of(contest: Contest, listed: ListedTeam) -> Team:
    return Team(contest=contest, name=listed.name, join_code=teams.new_code(), **listed.details)


def known_accounts(contest: Contest, people: list[Member]) -> dict[str, int]:
    """By folded username, the ids of the accounts that exist. Others' are never put in a team."""
    own = dict(in_the_care_of(contest.organiser_id).values_list("user__folded_name", "user"))
    taken = set(User.objects.values_list("folded_name", flat=True))
    joined = set(contest.participants.values_list("user", flat=True))
    seen: set[str] = set()
    for name in filter(None, (each.username for each in people)):
        if not usernames.is_valid(name):
            raise ValidationError(f"{name} is no username. Use letters, digits and @.+-_ only.")
        if (key := fold(name)) in seen or own.get(key) in joined:
            raise ValidationError(f"{name} would be in this contest twice.")
        if key in taken and key not in own:
            raise ValidationError(
                f"The username {name} is taken. Leave it out, and send its owner the team's link."
            )
        seen.add(key)
    return {key: own[key] for key in seen & own.keys()}


def make_accounts(contest: Contest, people: list[Member]) -> list[int]:
    free = usernames.Usernames(each.username for each in people)
    names = (free.take(each.username, each.name, "team") for each in people)
    try:
        users = User.objects.bulk_create(map(private_user, names))
    except IntegrityError:
        raise ValidationError("Someone took one of the usernames just now. Try again.") from None
    RosterAccount.objects.bulk_create(
        RosterAccount(user=user, teacher_id=contest.organiser_id, name=person.name)
        for user, person in zip(users, people, strict=True)
    )
    return [each.pk for each in users]
