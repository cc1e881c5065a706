"""An account that a roster made is seen by its class and by admins, and by nobody else."""

import re
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client

from judge.access.contests import seat_for
from judge.access.people import people_for
from judge.accounts.models import User
from judge.classes.models import Classroom
from judge.contests import messages
from judge.hosting import freezes
from judge.judging import rejudges
from problems.models import Revision
from tests.judge.access.test_every_route import routes, text_of
from tests.support.factories import make_problem, work_off
from tests.support.groups import at, bearer, judge, make_assignment, make_contest, person, sent

ROSTER = """Name,Email,Student ID
Placeholder Pupil,pupil-address@example.org,S-90210
Second Rostered,,
"""
USERNAME = "placeholder.pupil"
SIGNS = (USERNAME, "Placeholder Pupil", "pupil-address", "S-90210")
# Long enough for the similarity report.
SOURCE = "".join(f"print(len(input()) {sign} {at})\n" for at, sign in enumerate("+-*/%&|^"))
STRANGERS = {
    "visitor": None,
    "learner": {},
    "rival": {},
    "organiser": {"is_teacher": True},
    "other.student": {"is_private": True},
    "other.teacher": {"is_teacher": True},
    "author": {"is_author": True},
}
QUERIES = ("", "?projector", "?projector&names", "?unfrozen=1", "?q=pupil", "?spoil&alike")


def browser_of(user):
    client = Client(headers=bearer(user) if user else {})
    if user:
        client.force_login(user)
    return client


@pytest.fixture
def world(db, slot):
    """The pupil has solved, shared, asked, competed, been rejudged and published a revision."""
    roles = STRANGERS | {"teacher": {"is_teacher": True}, "admin": {"is_superuser": True}}
    people = {name: None if more is None else person(name, **more) for name, more in roles.items()}
    classroom = Classroom.objects.create(title="Year 7", teacher=people["teacher"])
    roster = f"/api/v1/classes/{classroom.pk}/roster"
    browser_of(people["teacher"]).post(roster, {"text": ROSTER}, "application/json")
    pupil, people["classmate"] = (each.user for each in classroom.enrolments.order_by("pk"))

    problem = make_problem()
    problem.authors.add(people["author"])
    Revision._base_manager.filter(problem=problem).update(published_by=pupil)
    other = make_assignment(people["other.teacher"], [problem], [people["other.student"]])
    contest = make_contest(people["organiser"], [problem], people=[pupil, people["rival"]])
    own, rivals = (
        sent(each, problem, at(-30), "AC", contest, SOURCE) for each in (pupil, people["rival"])
    )
    for name in ("learner", "other.student", "classmate"):
        sent(people[name], problem, at(-20), "AC")
    problem.submissions.update(is_shared=True)
    messages.ask(seat_for(pupil, "round").asker(), problem, "Is zero allowed?")
    browser_of(people["organiser"]).get("/contests/round/similarity/")
    work_off(slot)
    described = f"All submissions by {USERNAME}"
    rejudge = rejudges.start(people["author"], pupil.submissions.all(), described)
    judge(rejudge.judgings.get(), "WA")
    parts = {
        "slug": "double", "submission_id": own.pk, "rejudge_id": rejudge.pk, "part": "input",
        "class_id": other.classroom_id, "assignment_id": other.pk, "name": "none", "language": "de",
    }  # fmt: skip

    def address_of(route):
        special = {"contests/": {"slug": "round"}, "users/": {"name": USERNAME}}
        values = parts | next((more for sign, more in special.items() if sign in route), {})
        return "/" + re.sub(r"<(\w+)>", lambda name: str(values.get(name[1], 1)), route)

    return SimpleNamespace(
        people=people, pupil=pupil, classroom=classroom, contest=contest, own=own,
        pair=f"id={own.pk}&id={rivals.pk}", address_of=address_of,
    )  # fmt: skip


def walk(world, role):
    """The routes whose replies hold a sign of the pupil."""
    client, naming = browser_of(world.people[role]), set()
    cookies = client.cookies.output(attrs=[], header="", sep=";")
    for route in set(routes()):
        address = world.address_of(route)
        varies = re.search(r"scoreboard|compare|problems/?$", route)
        asked = [("GET", each) for each in (QUERIES if varies else [""])]
        for method, query in [*asked, ("POST", "")]:
            client.cookies.load(cookies)
            query += f"{'&' if query else '?'}{world.pair}" * ("compare" in route)
            with transaction.atomic():
                reply = client.generic(method, address + query, "{}", "application/json")
                # A page may repeat the address that was asked for, as in its link to sign in.
                text = (text_of(reply) + str(reply.headers)).replace(f"next={address}", "")
                transaction.set_rollback(True)
            if any(each.lower() in text.lower() for each in SIGNS):
                naming.add(route)
    return naming


def test_no_route_names_a_rostered_student_to_a_stranger(world):
    # First, which also fills every cache with the name.
    assert walk(world, "admin") >= {
        "leaderboard/",
        "users/<name>/",
        "submissions/<submission_id>/",
        "submissions/compare/",
        *(f"contests/<slug>/{each}/" for each in ("scoreboard", "submissions", "messages")),
        "contests/<slug>/similarity/",
        "api/v1/contests/<slug>/scoreboard",
        "workbench/rejudges/",
        "workbench/rejudges/<rejudge_id>/",
        "workbench/problems/<slug>/revisions/",
    }, "a page that names nobody proves nothing"
    assert {role: found for role in STRANGERS if (found := walk(world, role))} == {}


def test_the_class_sees_them_for_as_long_as_it_is_their_class(world):
    def seeing():
        every = world.people | {"pupil": world.pupil}
        return {name for name, each in every.items() if world.pupil in people_for(each)}

    assert seeing() == {"pupil", "classmate", "teacher", "admin"}
    for role in ("classmate", "teacher"):
        client = browser_of(world.people[role])
        for path in ("/leaderboard/", f"/users/{USERNAME}/", "/contests/round/scoreboard/"):
            assert USERNAME in client.get(path).text
    assert USERNAME in browser_of(world.people["classmate"]).get("/problems/double/solutions/").text
    User.objects.filter(username="teacher").update(is_private=True)
    assert people_for(world.pupil).filter(username="teacher").exists()
    world.classroom.delete()
    assert seeing() == {"pupil", "admin"}


def test_a_hidden_name_is_answered_like_one_that_nobody_has(world):
    client = browser_of(world.people["author"])

    def answers(name):
        replies = client.get(f"/users/{name}/"), client.post("/workbench/rejudges/", {"user": name})
        texts = (re.sub(r'value="[^"]*"', "", each.text) for each in replies)
        return [each.status_code for each in replies], list(texts)

    assert answers(USERNAME) == answers("nobody.at.all")
    assert answers("rival")[0] == [200, 302]


def test_the_owner_alone_makes_it_public_and_takes_that_back(world, client):
    owner = browser_of(world.pupil)
    assert "Anyone who can reach this site" in owner.get("/accounts/privacy/").text
    paths = ("/leaderboard/", "/contests/round/scoreboard/", "/api/v1/contests/round/scoreboard")
    for choice, is_seen in (("public", True), ("public", True), ("", True), ("private", False)):
        owner.post("/accounts/privacy/", {"make": choice})
        assert [USERNAME in client.get(path).text for path in paths] == [is_seen] * 3
    action = {"action": "make_private", "_selected_action": world.people["rival"].pk}
    browser_of(world.people["admin"]).post("/admin/accounts/user/", action)
    assert client.get("/users/rival/").status_code == 404


def test_the_organiser_knows_them_by_one_label_throughout(world):
    client = browser_of(world.people["organiser"])
    label = f"Participant {world.contest.participants.get(user=world.pupil).pk}"
    for path in (
        *(f"/contests/round/{each}/" for each in ("scoreboard", "submissions", "messages")),
        "/contests/round/similarity/",
        f"/submissions/{world.own.pk}/",
        f"/submissions/compare/?{world.pair}",
    ):
        assert label in client.get(path).text, path


def test_a_projector_shows_private_names_only_when_asked_to(world):
    client, path = browser_of(world.people["teacher"]), "/contests/round/scoreboard/?projector"
    assert (USERNAME in client.get(path).text, USERNAME in client.get(f"{path}&names").text) == (
        False,
        True,
    )


def test_each_viewers_ranks_agree_on_every_page(world):
    second = make_problem("second")
    sent(world.pupil, second, at(-10), "AC")
    for role, rank, count in (("learner", 1, 2), ("classmate", 2, 4)):
        client = browser_of(user := world.people[role])
        assert f"Your rank is {rank} of {count}," in client.get("/leaderboard/").text
        assert f"<dt>Rank</dt><dd>{rank}</dd>" in client.get(f"/users/{user.username}/").text
        assert f"rank {rank}<" in client.get("/").text


def test_ranks_stay_true_and_neither_ties_nor_the_reveal_follow_hidden_names(db, client):
    problem, admin = make_problem(), person("admin", is_superuser=True)
    joined = [person(name, is_private=name != "m") for name in ("z", "a", "m", "best")]
    contest = make_contest(admin, [problem], -60, -1, freeze=-30, people=joined)
    sent(joined[3], problem, at(-50), "AC", contest)
    for each in joined[:3]:
        sent(each, problem, at(-20), "WA", contest)
    z, a, _, best = (f"Participant {each.pk}" for each in contest.participants.order_by("pk"))

    def board(viewer):
        rows = viewer.get("/api/v1/contests/round/scoreboard").json()["rows"]
        return [(row["rank"], row["name"], row["problems"]["A"]["pending"]) for row in rows]

    assert board(client) == [(1, best, 0), (2, "m", 1), (2, z, 1), (2, a, 1)]
    freezes.reveal_next(contest.organiser, contest)
    assert board(browser_of(admin)) == [(1, "best", 0), (2, "m", 1), (2, "z", 1), (2, "a", 0)]
