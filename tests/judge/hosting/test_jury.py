"""The jury's desk: filters, rulings, the clock, the log and the results."""

import csv
from datetime import timedelta

import pytest
from django.test import Client

from grader.tasks import Group
from judge.access import admission
from judge.access.contests import seat_for
from judge.contests.models import Contest
from judge.hosting import contest_clock, rulings, team_file, team_imports
from judge.infra import clock
from judge.submissions.models import Submission
from problems.models import Problem
from tests.support.factories import body_of, make_problem
from tests.support.forms import client_of, press, say_yes
from tests.support.groups import at, bearer, make_contest, person, sent
from tests.support.regional import make_regional

pytestmark = pytest.mark.django_db
ROUND = "/contests/round/"


@pytest.fixture
def cast():
    return make_regional(freeze=30)


def board():
    rows = Client().get("/api/v1/contests/round/scoreboard").json()["rows"]
    return {row["name"]: (row["rank"], row["penalty_minutes"]) for row in rows}


def submit(user):
    body = {"problem": "one", "source": "print(1)"}
    return Client().post("/api/v1/submissions", body, "application/json", headers=bearer(user))


def play(cast, *events):
    start = cast.contest.starts_at
    return [
        sent(user, problem, start + timedelta(minutes=minute), verdict, cast.contest)
        for user, problem, minute, verdict in events
    ]


def log_of(cast):
    return list(cast.contest.log.order_by("pk").values_list("text", flat=True))[1:]


def notices_of(user):
    return " ".join(user.notices.values_list("text", flat=True))


def test_submissions_are_filtered_by_problem_team_verdict_and_language(cast):
    a, b, c, d = play(
        cast,
        (cast.red1, cast.one, 1, "WA"),
        (cast.red2, cast.two, 2, "AC"),
        (cast.blue, cast.one, 3, "AC"),
        (cast.blue, cast.two, 4, ""),
    )
    Submission.objects.filter(pk=c.pk).update(language="cpp")
    rulings.ignore(cast.host, a.attempts.get(), "A test")
    reds = cast.teams["Reds"].public_id
    for query, wanted in (
        ({}, [d, c, b, a]),
        ({"problem": "one"}, [c, a]),
        ({"team": reds}, [b, a]),
        ({"team": reds, "verdict": "AC"}, [b]),
        ({"verdict": "waiting"}, [d]),
        ({"verdict": "ignored"}, [a]),
        ({"language": "cpp"}, [c]),
        ({"team": "t0"}, []),
    ):
        assert list(cast.as_.host.get(f"{ROUND}submissions/", query).context["page"]) == wanted
    assert list(cast.as_.blue.get(f"{ROUND}submissions/", {"team": reds}).context["page"]) == [d, c]


def test_an_ignored_submission_costs_nothing_until_that_is_undone(cast):
    wrong, _ = play(cast, (cast.red1, cast.one, 1, "WA"), (cast.red1, cast.one, 2, "AC"))
    assert board()["Reds"] == (1, 22)
    page = cast.as_.host.get(f"{ROUND}submissions/{wrong.pk}/ignore/")
    assert "required" in press(page, "Ignore it", reason=" ").text
    done = say_yes(press(page, "Ignore it", reason="Our <fault>"))
    assert board()["Reds"] == (1, 2)
    assert "is ignored: Our <fault>" in notices_of(cast.red2)
    assert "Our &lt;fault&gt;" in cast.as_.red1.get(wrong.get_absolute_url()).text
    say_yes(press(done, "Undo"))
    assert board()["Reds"] == (1, 22)
    said = f"Submission {wrong.pk} is ignored: Our <fault>"
    assert log_of(cast) == [said, f"Undone: {said}"]


def test_a_disqualified_team_leaves_the_board_and_cannot_submit_until_reinstated(cast):
    play(cast, (cast.red1, cast.one, 1, "AC"), (cast.blue, cast.one, 2, "AC"))
    stale = page = cast.as_.host.get(f"{ROUND}teams/{cast.teams['Reds'].public_id}/")
    page = say_yes(press(page, "Disqualify", reason="A phone"))
    assert ("Reds" in board(), board()["Blues"]) == (False, (1, 2))
    assert "disqualified from The Round: A phone" in submit(cast.red2).json()["detail"]
    assert "You are disqualified: A phone" in cast.as_.red1.get(ROUND).text
    assert "A phone" not in cast.as_.blue.get(ROUND).text + notices_of(cast.blue)
    assert "could come back" in press(page, "Let them leave").text
    press(stale, "Disqualify", reason="A phone")
    assert "Reds" not in board()
    say_yes(press(page, "Reinstate", reason="It was off"))
    assert (board()["Reds"], submit(cast.red2).status_code) == ((1, 1), 201)
    assert log_of(cast) == ["Reds is disqualified: A phone", "Reds is reinstated: It was off"]


def test_what_a_member_sent_stays_with_the_team_when_they_leave(cast):
    [right] = play(cast, (cast.red1, cast.one, 7, "AC"))
    page = cast.as_.host.get(f"{ROUND}teams/{cast.teams['Reds'].public_id}/")
    say_yes(press(page, "Let them leave"))
    assert (seat_for(cast.red1, "round").participant, board()["Reds"]) == (None, (1, 7))
    assert "no longer on its scoreboard" in notices_of(cast.red1)
    assert cast.as_.red2.get(right.get_absolute_url()).status_code == 200
    assert "Disqualify it" in press(page, "Delete this team").text
    assert log_of(cast) == ["red1 of Reds has left The Round."]
    Contest.objects.update(team_size=2)
    for team, words in (("Blues", "for another team"), ("Reds", "You have joined")):
        code = cast.teams[team].join_code
        assert words in cast.as_.red1.post(f"{ROUND}join", {"code": code}, follow=True).text


def test_the_log_does_not_name_a_private_account_to_the_organiser(cast):
    own = admission.join(person("secret.name", is_private=True), cast.contest)
    rulings.disqualify(person("admin", is_superuser=True), own, "Late")
    assert log_of(cast) == [f"Participant {own.pk} is disqualified: Late"]
    assert cast.as_.host.get(f"{ROUND}submissions/{10**25}/ignore/").status_code == 404


def test_resuming_cannot_be_undone_over_what_was_sent_since(cast):
    page = press(press(cast.as_.host.get(f"{ROUND}desk/"), "Pause"), "Resume")
    assert submit(cast.red1).status_code == 201
    assert "Pause the contest anew" in press(page, "Undo").text
    assert not Contest.objects.get().is_paused


def test_a_paused_contest_takes_nothing_through_another_with_the_same_problem(cast):
    mirror = make_contest(cast.host, [cast.one], slug="mirror", people=[cast.red1])
    contest_clock.pause(cast.host, cast.contest)
    assert submit(cast.red1).status_code == 201
    assert (mirror.attempts.count(), cast.contest.attempts.count()) == (1, 0)


def test_a_pause_stops_the_clock_and_outlasts_the_planned_end(cast):
    contest, before = cast.contest, cast.contest.length
    with clock.set_to(paused_at := contest.starts_at + timedelta(minutes=50)):
        contest_clock.pause(cast.host, contest)
        assert contest_clock.pause(cast.host, contest) is None
    assert "is paused" in submit(cast.red1).json()["detail"]
    assert "1:10:00</b> left" in cast.as_.red1.get(ROUND).text
    moved = {"ends_at": at(500).isoformat()}
    refused = Client().patch(
        "/api/v1/contests/round", moved, "application/json", headers=bearer(cast.host)
    )
    assert "Resume it" in refused.json()["detail"]
    with clock.set_to(paused_at + timedelta(days=1)):
        contest.refresh_from_db()
        assert (contest.phase, contest.is_frozen) == ("running", False)
        contest_clock.extend(cast.host, contest, 10)
        contest_clock.resume(cast.host, contest)
        contest.refresh_from_db()
        assert contest.length == before + timedelta(minutes=10)
        assert round((contest.ends_at - contest.freeze_at).total_seconds()) == 1800
        sent(cast.red1, cast.one, clock.now() + timedelta(minutes=5), "AC", contest)
        assert board()["Reds"] == (1, 55)
    said = list(contest.messages.order_by("pk").values_list("answer", flat=True))
    assert (said[0], said[-1]) == ("The clock is paused.", "The clock is running again.")


def test_a_second_tab_that_pauses_again_does_not_resume(cast):
    tabs = [cast.as_.host.get(f"{ROUND}desk/") for _ in range(2)]
    page = [press(each, "Pause") for each in tabs][-1]
    assert submit(cast.red1).status_code == 422
    page = press(press(page, "Resume"), "Extend", minutes="5")
    assert submit(cast.red1).status_code == 201
    assert [each.removeprefix("The Round is ") for each in log_of(cast)] == [
        "paused.",
        "running again.",
        "extended by 5 minutes.",
    ]


def test_the_log_says_what_an_edit_changed(cast):
    press(cast.as_.host.get(f"{ROUND}edit/"), "Save", title="Final", team_size="3")
    assert log_of(cast)[1:] == ["Title: from The Round to Final.", "Size of teams: from 1 to 3."]


def test_the_results_as_csv_hold_what_is_frozen_and_run_no_formula(cast):
    play(
        cast,
        (cast.red1, cast.one, 1, "WA"),
        (cast.red1, cast.one, 100, "AC"),
        (cast.green, cast.two, 5, "AC"),
        (cast.coach, cast.one, 2, "AC"),
    )
    rulings.disqualify(cast.host, cast.teams["Blues"], "A phone")
    text = body_of(cast.as_.host.get(f"{ROUND}results.csv")).decode("utf-8-sig")
    assert [",".join(each) for each in csv.reader(text.splitlines())] == [
        "Rank,Name,Institution,Category,Rank in category,ID,Status,Solved,Penalty,"
        "A tries,A minute,B tries,B minute",
        f",Coaches,,Open,,{cast.teams['Coaches'].public_id},guest,1,2,1,2,0,",
        "1,'=Greens,North College,Open,1,103,,1,5,0,,1,5",
        "2,Reds,North College,Open,2,101,,1,120,2,100,0,",
        ",Blues,South School,Junior,,102,disqualified,,,,,,",
    ]


def test_results_tsv_follows_the_icpcs_rules_for_medals_and_ranks():
    host, problems = person("host", is_teacher=True), [make_problem(x) for x in "abc"]
    contest = make_contest(host, problems)
    text = "Team,ID,Category\n" + "".join(f"T{n},{n},Site {n % 2}\n" for n in range(1, 30))
    team_imports.import_teams(host, contest, team_file.read(text))
    for n, each in enumerate(contest.participants.order_by("pk"), 1):
        for problem in problems[: 3 if n <= 13 else 2 if n <= 15 else int(n <= 28)]:
            sent(each.user, problem, contest.starts_at + timedelta(minutes=n), "AC", contest)
    lines = body_of(client_of(host).get(f"{ROUND}results.tsv")).decode().split("\n")
    assert [lines[n].replace("\t", "|") for n in (0, 1, 2, 5, 12, 13, 14, 15, 16, 29, 30)] == [
        "results|1",
        "1|1|Gold Medal|3|3|1|Site 1",
        "2|2|Gold Medal|3|6|2|Site 0",
        "5|5|Silver Medal|3|15|5|",
        "12|12|Bronze Medal|3|36|12|",
        "13|13|Ranked|3|39|13|",
        "14|14|Ranked|2|28|14|",
        "15|14|Ranked|2|30|15|",
        "16||Honorable|1|16|16|",
        "29||Honorable|0|0|0|",
        "",
    ]


def test_the_ioi_problem_list_shows_ones_own_points_even_in_the_freeze():
    problem = make_problem(groups=(Group("small", 30), Group("large", 45)))
    host, own = person("host", is_teacher=True), person("own")
    contest = make_contest(host, [problem], freeze=-30, rule="ioi", people=[own])
    sent(own, problem, at(-5), "WA", contest, groups={"small": 30, "large": 0})
    assert "<b>30</b> of 75" in client_of(own).get(ROUND).text


def test_the_booklet_has_every_problem_and_is_secret_until_the_start():
    cast = make_regional(start=10, end=20)
    Problem.objects.update(is_hidden=True)
    for each in (cast.one, cast.two):
        each.authors.add(cast.host)
    text = cast.as_.host.get(f"{ROUND}booklet/").text
    assert all(x in text for x in ("A. <bdi>Title of one", "B. <bdi>Title of two"))
    assert text.count("Sample 1") == 2
    assert cast.as_.red1.get(f"{ROUND}booklet/").status_code == 403
