"""A team contest that has run for an hour, and its people."""

from types import SimpleNamespace

from judge.accounts.models import User
from judge.hosting import team_file, team_imports
from tests.support.factories import make_problem
from tests.support.forms import client_of
from tests.support.groups import make_contest, person

TEAMS = """Team,Institution,Category,ID,Member,Username,Guest
Reds,North College,Open,101,Red One,red1,
Reds,,,,Red Two,red2,
Blues,South School,Junior,102,Blue One,blue,
=Greens,North College,Open,103,Green One,green,
Coaches,,Open,,A Coach,coach,yes
"""


def make_regional(**plan):
    host = person("host", is_teacher=True)
    problems = {slug: make_problem(slug, title=f"Title of {slug}") for slug in ("one", "two")}
    contest = make_contest(host, problems.values(), **plan)
    team_imports.import_teams(host, contest, team_file.read(TEAMS))
    people = {each.username: each for each in User.objects.all()}
    contest.refresh_from_db()
    return SimpleNamespace(
        contest=contest,
        teams={each.name: each for each in contest.teams.all()},
        as_=SimpleNamespace(**{name: client_of(each) for name, each in people.items()}),
        **people,
        **problems,
    )
