"""Finding problems, tracks, profiles, the leaderboard and the home page."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from grader.tasks import Group, Program, Rule
from judge.judging import rejudges
from judge.judging.submit import submit
from judge.standings import progress
from judge.submissions.models import Submission
from problems.definition import Case, CheckerKind, Role, Tool
from problems.models import Problem, Track
from tests.support.factories import DOUBLER, make_problem, make_user, work_off
from tests.support.forms import press, say_yes


@pytest.fixture
def three(user, slot):
    """The user has solved the first, tried the second and not seen the third."""
    made = [
        make_problem("a", title="Zèbre", rating=800, tags=("math", "greedy")),
        make_problem("b", title="apple pie", rating=1250, tags=("math",)),
        make_problem("c", title="Mango (50%)", tags=("graphs",)),
    ]
    for problem, source in ((made[0], "print(0)"), (made[0], DOUBLER), (made[1], "print(0)")):
        submit(user, problem, "python", source)
    work_off(slot)
    return made


@pytest.fixture
def admin(client, db):
    client.force_login(made := make_user("admin", is_superuser=True))
    return made


def test_the_list_is_searched_filtered_and_sorted_by_its_address(signed_in, three):
    wanted = {
        "": "abc",
        "q=PIE+apple": "b",
        "q=ZÈB": "a",
        "q=%25": "c",
        "q=è(": "",
        "q=GREED": "a",
        "tag=math": "ab",
        "min=900": "b",
        "max=900&tag=math": "a",
        "status=solved": "a",
        "status=tried": "b",
        "status=new": "c",
        "sort=-rating": "bac",
        "sort=title": "bca",
        "sort=newest": "cba",
    }
    pages = {query: signed_in.get(f"/problems/?{query}").context["page"] for query in wanted}
    assert {query: "".join(each.slug for each in page) for query, page in pages.items()} == wanted


@pytest.mark.parametrize("query", ["min=easy", f"max={10**30}", "sort=x", "q=%00", "status=x"])
def test_a_filter_that_makes_no_sense_is_named_and_left_out(client, problem, query):
    reply = client.get(f"/problems/?{query}")
    assert "was not used" in reply.text
    assert list(reply.context["page"]) == [problem]


def test_tags_can_be_hidden_until_a_problem_is_solved(signed_in, three):
    reply = signed_in.post("/preferences/tags/?sort=rating", {"hide": "yes"}, follow=True)
    assert reply.redirect_chain == [("/problems/?sort=rating", 302)]
    assert [tags for _, _, tags in reply.context["rows"]] == [["greedy", "math"], [], []]
    assert ["Show the tags" in signed_in.get(f"/problems/{each}/").text for each in "ab"] == [
        False,
        True,
    ]


def test_a_profile_counts_by_tag_rating_and_day(client, user, three):
    user.progress.filter(problem__slug="a").update(opened_at=timezone.now() - timedelta(minutes=7))
    reply = client.get("/users/LEARNER/")
    figures = reply.context["profile"]
    assert (figures.solved, figures.tried, figures.rank, figures.streak) == (1, 1, 1, 1)
    assert (figures.by_tag, figures.by_rating) == ([("greedy", 1), ("math", 1)], [(800, 1)])
    assert (figures.submission_count, reply.context["page"][0].tries) == (3, 2)
    assert reply.text.count("7 min") == 2
    assert client.get("/users/nobody/").status_code == 404


@pytest.mark.parametrize(("zone", "days_later"), [("Asia/Tokyo", 1), ("../etc", 0)])
def test_the_calendar_has_the_readers_days(client, user, problem, zone, days_later):
    day = timezone.now().date() - timedelta(days=9)
    submit(user, problem, "python", DOUBLER)
    user.submissions.update(created_at=datetime(day.year, day.month, day.day, 20, tzinfo=UTC))
    client.cookies["cairn_zone"] = zone
    days = client.get("/users/learner/").context["profile"].days
    assert [each.date for each in days if each.count] == [day + timedelta(days=days_later)]


def test_opening_a_problem_again_does_not_restart_its_clock(user, problem):
    assert progress.opening(user, problem).opened_at == progress.opening(user, problem).opened_at


def test_every_figure_follows_a_rejudge(client, user, three, slot, admin, tmp_path):
    def figures():
        board = [
            (rank, each.user.username, each.solved)
            for rank, each in client.get("/leaderboard/").context["rows"]
        ]
        return board, client.get("/users/learner/").context["profile"].by_rating

    submit(make_user("other"), three[2], "python", DOUBLER)
    work_off(slot)
    before = ([(1, "learner", 1), (1, "other", 1)], [(800, 1)])
    (zero := tmp_path / "zero").write_text("0\n")
    for slug, rating in (("a", 800), ("b", 1250), ("c", None)):
        answer = zero if slug != "c" else tmp_path / "empty"
        answer.touch()
        make_problem(slug, rating=rating, cases=(Case("secret/1", False, zero, answer),))
    rejudge = rejudges.start(admin, Submission.objects.all(), "all")
    work_off(slot)
    assert figures() == before
    rejudges.apply(rejudge.created_by, rejudge)
    assert figures() == ([(1, "learner", 2)], [(800, 1), (1200, 1)])
    assert user.progress.get(problem__slug="a").tries == 1


def test_a_part_of_the_points_does_not_solve_a_problem(user, slot, tmp_path):
    half = Program(
        "python", "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nexit(42)"
    )
    (file := tmp_path / "1").touch()
    problem = make_problem(
        cases=(Case("secret/1", False, file, file, group="all"),),
        groups=(Group("all", 10, Rule.MIN),),
        checker_kind=CheckerKind.CUSTOM,
        tools=(Tool(Role.CHECKER, "c", half),),
    )
    for points, solved in ((5, 0), (10, 1)):
        submit(user, problem, "python", f"print({points})")
        work_off(slot)
        assert user.progress.exclude(solved_at=None).count() == solved


def test_an_admin_makes_changes_and_deletes_a_track(client, admin, three, user):
    fields = {"title": "Warm up", "position": 1, "problems": "c\r\nhttp://host/problems/a/\r\n"}
    assert [client.post("/tracks/new", fields).url for _ in "12"] == [
        "/tracks/warm-up/",
        "/tracks/warm-up-2/",
    ]
    for problems, reason in (("a nope", "There is no problem “nope”"), ("a a", "more than once")):
        assert reason in press(client.get("/tracks/warm-up/edit/"), "Save", problems=problems).text
    say_yes(press(client.get("/tracks/warm-up-2/edit/"), "Delete this track"))
    client.force_login(user)
    [shown] = client.get("/tracks/").context["tracks"]
    assert [(step.problem.slug, step.state) for step in shown.steps] == [
        ("c", "new"),
        ("a", "solved"),
    ]
    assert "Continue with Mango" in client.get("/tracks/warm-up/").text
    assert {
        client.post(path, fields).status_code for path in ("/tracks/new", "/tracks/warm-up/edit/")
    } == {403}


def test_a_hidden_problem_is_named_nowhere(signed_in, three):
    Track.objects.create(slug="t", title="T").items.create(problem=three[0], position=0)
    Problem.objects.filter(slug__in="ab").update(is_hidden=True)
    for path in ("/", "/problems/", "/tracks/t/", "/users/learner/"):
        page = signed_in.get(path).text
        assert "Zèbre" not in page and "apple pie" not in page


def test_the_home_page_says_where_to_start_and_then_where_to_go_on(client, user, slot):
    track = Track.objects.create(slug="t", title="T")
    first, second = (make_problem(slug, title=slug.title()) for slug in ("one", "two"))
    for position, problem in enumerate((second, first)):
        track.items.create(problem=problem, position=position)
    assert "Start with Two" in client.get("/").text
    client.force_login(user)
    client.get("/problems/two/")
    assert "Continue with Two" in client.get("/").text
    submit(user, second, "python", DOUBLER)
    work_off(slot)
    assert "Start One" in client.get("/").text
