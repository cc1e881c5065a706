"""Results stay true when a contest is edited, rejudged or replayed, and those affected are told."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client

from judge.access import admission
from judge.contests import messages
from judge.contests.models import Contest
from judge.hosting import freezes
from judge.marking import gradebook
from judge.standings import verdicts
from judge.submissions.models import Judging, Submission
from problems.models import Problem
from tests.support.factories import make_problem
from tests.support.forms import client_of, form_with, press, say_yes
from tests.support.groups import at, bearer, judge, make_assignment, make_contest, person, sent

EDIT, MESSAGES = "/contests/round/edit/", "/contests/round/messages/"


@pytest.fixture
def cast(db):
    people = {name: person(name) for name in ("first", "second", "third")}
    people["host"] = person("host", is_teacher=True, is_author=True)
    problems = {slug: make_problem(slug, title=f"Title of {slug}") for slug in "abc"}
    as_ = SimpleNamespace(**{name: client_of(each) for name, each in people.items()})
    return SimpleNamespace(**people, **problems, as_=as_)


def board(slug="round", user=None):
    headers = bearer(user) if user else {}
    found = Client().get(f"/api/v1/contests/{slug}/scoreboard", headers=headers).json()
    return [(row["name"], row["solved"]) for row in found["rows"]], found["is_frozen"]


def typed(minutes):
    return f"{at(minutes):%Y-%m-%dT%H:%M}"


def patch(cast, **changes):
    reply = Client().patch(
        "/api/v1/contests/round", changes, "application/json", headers=bearer(cast.host)
    )
    assert reply.status_code == 200, reply.text


def keep_secret(cast, problem):
    problem.authors.add(cast.host)
    Problem.objects.filter(pk=problem.pk).update(is_hidden=True)


def notices(user):
    return list(user.notices.order_by("pk").values_list("text", flat=True))


def test_a_later_end_counts_no_upsolve_and_keeps_virtual_runs_and_the_reveal(cast):
    people = [cast.first, cast.second]
    contest = make_contest(cast.host, [cast.a], start=-200, freeze=-120, end=-100, people=people)
    sent(cast.first, cast.a, at(-110), "AC", contest)
    sent(cast.second, cast.a, at(-50), "AC", contest)
    freezes.thaw(cast.host, contest)
    admission.start_virtual(cast.third, contest)
    sent(cast.third, cast.a, at(0), "AC", contest)
    before = board(), board(user=cast.third)
    assert before[0] == ([("first", 1), ("second", 0)], False)
    assert ("third", 1) in before[1][0]

    asked = press(cast.as_.host.get(EDIT), "Save", ends_at=typed(60))
    assert "The contest will run again" in asked.text
    assert Contest.objects.get().ends_at == contest.ends_at
    say_yes(asked)
    assert (board(), board(user=cast.third)) == before
    assert "The end is now 2 hours, 39 minutes later" in notices(cast.second)[0]
    patch(cast, ends_at=contest.ends_at.isoformat())
    assert (board(), board(user=cast.third)) == before


def test_an_earlier_end_says_whom_it_costs_and_can_be_undone(cast):
    contest = make_contest(cast.host, [cast.a], people=[cast.first, cast.second])
    sent(cast.second, cast.a, at(-5), "AC", contest)
    asked = press(cast.as_.host.get(EDIT), "Save", ends_at=typed(-10))
    assert "The standing of 2 participants will change" in asked.text
    saved = say_yes(asked)
    assert board()[0] == [("first", 0), ("second", 0)]
    assert "You had 1 solved with a penalty of 55, and now have 0" in cast.as_.second.get("/").text
    assert "Your rank went from 2 to 1" in notices(cast.first)[0]
    say_yes(press(saved, "Undo"))
    assert board()[0] == [("second", 1), ("first", 0)]
    assert Contest.objects.get().ends_at == contest.ends_at


def test_a_stale_edit_keeps_an_extension_and_a_real_conflict_shows_both(cast):
    make_contest(cast.host, [cast.a], people=[cast.first])
    stale = form_with(cast.as_.host.get(EDIT), "Save")
    patch(cast, ends_at=(later := at(90)).isoformat())
    assert "The end is now 30 minutes later" in cast.as_.first.get("/problems/a/").text
    stale.send(title="Renamed")
    assert Contest.objects.values_list("title", "ends_at").get() == ("Renamed", later)
    refused = stale.send(ends_at=typed(200))
    assert (refused.status_code, Contest.objects.get().ends_at) == (422, later)
    assert f"{later:%Y-%m-%dT%H:%M}</pre>" in refused.text


def test_a_contest_that_is_moved_to_a_later_day_is_open_to_those_who_replayed_it(cast):
    contest = make_contest(cast.host, [cast.a], start=-200, end=-100)
    admission.start_virtual(cast.first, contest)
    patch(cast, starts_at=at(10).isoformat(), ends_at=at(100).isoformat())
    assert board()[0] == [("first", 0)]


@pytest.mark.parametrize("way", ["made", "moved", "added"])
def test_dates_in_the_past_give_no_secret_problem_away(cast, way):
    keep_secret(cast, cast.b)
    past = {"starts_at": at(-200).isoformat(), "ends_at": at(-100).isoformat()}
    if way == "made":
        make_contest(cast.host, [cast.b], start=-200, end=-100)
    else:
        make_contest(cast.host, [cast.b if way == "moved" else cast.a], start=10)
        patch(cast, **past)
        patch(cast, problems=["b"])
    patch(cast, title="Edited again")
    assert [each.get("/problems/b/").status_code for each in (Client(), cast.as_.first)] == [
        404
    ] * 2
    assert "Title of b" not in Client().get("/contests/round/").text
    assert "b stays secret" in cast.as_.host.get("/contests/round/").text

    asked = press(cast.as_.host.get(EDIT), "Save", ends_at=typed(100))
    assert "b will be shown at once to anyone who joins" in asked.text
    say_yes(asked)
    patch(cast, **past)
    assert Client().get("/problems/b/").status_code == 200


def test_a_new_contest_that_has_begun_asks_before_it_shows_a_secret(cast):
    keep_secret(cast, cast.b)
    fields = {"title": "Round", "problems": "b", "starts_at": typed(-5), "ends_at": typed(60)}
    asked = press(cast.as_.host.get("/contests/new"), "Save", **fields)
    assert ("anyone who joins" in asked.text, Contest.objects.count()) == (True, 0)
    assert say_yes(asked).request["PATH_INFO"] == "/contests/round/"


def test_a_swapped_problem_is_announced_stays_readable_and_takes_nothing_by_mistake(cast):
    keep_secret(cast, cast.b)
    contest = make_contest(cast.host, [cast.a, cast.b], people=[cast.first, cast.second])
    sent(cast.first, cast.b, at(-30), "AC", contest)
    solving = form_with(cast.as_.second.get("/problems/b/"), "Submit")
    asking = form_with(cast.as_.second.get(MESSAGES), "Ask")
    asking.send(about=cast.b.pk, text="An early question")

    asked = press(cast.as_.host.get(EDIT), "Save", problems="a c")
    assert "Problem B, b, will no longer count" in asked.text
    saved = say_yes(asked)
    assert "You had 1 solved" in notices(cast.first)[0]
    page = cast.as_.second.get("/problems/b/")
    assert "was taken out of" in page.text
    assert "Not yet" in cast.as_.second.get("/problems/b/editorial/").text
    assert cast.as_.third.get("/problems/b/").status_code == 404
    refused = solving.send("Submit", source="print(2)")
    assert ("would not count" in refused.text, "print(2)" in refused.text) == (True, True)
    assert not cast.second.submissions.exists()
    late = asking.send(about=cast.b.pk, text="A late question")
    assert ("has been taken out" in late.text, "A late question" in late.text) == (True, True)
    assert "Question on a problem that was taken out" in late.text
    assert "Problem B is taken out, and no longer counts. There is a new problem B." in late.text

    say_yes(press(saved, "Undo"))
    assert board()[0] == [("first", 1), ("second", 0)]
    assert "was taken out of" not in cast.as_.second.get("/problems/b/").text


def test_a_submission_counts_in_two_contests_and_an_assignment_at_once(cast):
    for slug in ("round", "twin"):
        make_contest(cast.host, [cast.a], slug=slug, people=[cast.first])
    make_contest(cast.host, [cast.a], slug="unjoined")
    assignment = make_assignment(cast.host, [cast.a], [cast.first])
    board("round"), board("twin")
    cast.as_.first.post("/problems/a/", {"source": "print(1)", "contest": "twin"})
    finish(Submission.objects.get(), "AC")
    assert [board(slug)[0] for slug in ("round", "twin", "unjoined")] == [[("first", 1)]] * 2 + [[]]
    assert percent(assignment) == 100
    assert "first" in cast.as_.host.get("/contests/round/submissions/").text


def finish(submission, verdict):
    judge(submission.current, verdict)
    verdicts.have_changed([submission])


def percent(assignment):
    [sheet] = gradebook.sheets_of(assignment, list(assignment.classroom.enrolments.all()))
    return sheet.percent


@pytest.mark.parametrize("kind", ["contest", "assignment"])
def test_a_solve_from_before_is_not_solved_for_a_contest_or_an_assignment(cast, kind):
    sent(cast.first, cast.a, at(-500), "AC")
    assert 'id="solved">' in cast.as_.first.get("/problems/a/").text
    contest = None
    if kind == "contest":
        contest = make_contest(cast.host, [cast.a], people=[cast.first])
    else:
        make_assignment(cast.host, [cast.a], [cast.first], opens_at=at(-60))
    page = cast.as_.first.get("/problems/a/").text
    assert ('id="solved" hidden>' in page, "Submit it again" in page) == (True, True)
    sent(cast.first, cast.a, at(0), "AC", contest)
    page = cast.as_.first.get("/problems/a/").text
    assert ('id="solved">' in page, "Submit it again" in page) == (True, False)


def test_an_upsolve_is_not_shown_as_solved_in_the_contest(cast):
    contest = make_contest(cast.host, [cast.a], end=-10, people=[cast.first])
    sent(cast.first, cast.a, at(-5), "AC", contest)
    assert "Solved later" in cast.as_.first.get("/contests/round/").text


@pytest.mark.parametrize("way", ["virtual", "join"])
def test_entering_a_frozen_contest_takes_no_homework_mark_away(cast, way):
    contest = make_contest(cast.host, [cast.a], freeze=-30, end=-10 if way == "virtual" else 10)
    assignment = make_assignment(cast.host, [cast.a], [cast.first])
    sent(cast.first, cast.a, at(-20), "AC")
    cast.as_.first.post("/contests/round/join", {way: "yes"})
    assert (contest.participants.count(), percent(assignment)) == (1, 100)


def test_a_frozen_solve_says_that_its_mark_is_waiting(cast):
    contest = make_contest(cast.host, [cast.a], freeze=-30, end=-10, people=[cast.first])
    assignment = make_assignment(cast.host, [cast.a], [cast.first])
    sent(cast.first, cast.a, at(-20), "AC", contest)
    assert "Waits for a contest" in cast.as_.first.get(assignment.get_absolute_url()).text
    freezes.thaw(cast.host, contest)
    assert percent(assignment) == 100


def test_an_organiser_who_replays_can_still_reveal_and_take_that_back(cast):
    contest = make_contest(cast.host, [cast.a, cast.b], freeze=-30, end=-10, people=[cast.first])
    for problem in (cast.a, cast.b):
        sent(cast.first, problem, at(-20), "AC", contest)
    admission.start_virtual(cast.host, contest)
    page = press(cast.as_.host.get("/contests/round/scoreboard/"), "Reveal the next")
    assert board() == ([("first", 1)], True)
    asked = press(press(page, "Hide the last"), "Reveal all")
    assert ("2 frozen results will be shown" in asked.text, board()[0]) == (True, [("first", 0)])
    revealed = say_yes(asked)
    assert (board(), cast.first.total.solved) == (([("first", 2)], False), 2)
    say_yes(press(revealed, "Undo"))
    assert board() == ([("first", 0)], True)
    assert "/users/first/" not in Client().get("/leaderboard/").text


def test_the_banner_has_each_unread_message_with_its_letter(cast):
    contest = make_contest(cast.host, [cast.a, cast.b], people=[cast.first])
    messages.announce(contest, cast.b, "The older one")
    messages.announce(contest, None, "The newer one")
    page = cast.as_.first.get("/problems/a/")
    for words in ("Announcement on B</a>: The older one", "The newer one", "2 unread"):
        assert words in page.text
    messages.announce(contest, None, "Unseen as yet")
    page = press(page, "Dismiss")
    assert ("1 unread" in page.text, "The older one" in page.text) == (True, False)
    cast.as_.first.get(MESSAGES)
    assert "unread" not in cast.as_.first.get("/contests/round/").text


def test_a_virtual_participant_gets_each_message_at_its_minute(cast):
    contest = make_contest(cast.host, [cast.a], start=-200, end=-100)
    for minute in (5, 50):
        sent_at = contest.starts_at + timedelta(minutes=minute)
        contest.messages.create(answer=f"At minute {minute}.", is_for_all=True, updated_at=sent_at)
    admission.start_virtual(cast.first, contest)
    contest.participants.update(virtual_start=at(-10))
    page = cast.as_.first.get(MESSAGES).text
    assert ("At minute 5." in page, "At minute 50." in page) == (True, False)


def test_a_question_that_comes_after_the_end_keeps_its_text(cast):
    make_contest(cast.host, [cast.a], people=[cast.first])
    asking = form_with(cast.as_.first.get(MESSAGES), "Ask")
    Contest.objects.update(ends_at=at(-1))
    refused = asking.send(text="My long question")
    assert "takes no more questions" in refused.text
    assert form_with(refused, "Ask").values["text"] == ["My long question"]


def test_a_teacher_rejudges_their_own_contest_and_everyone_affected_is_told(cast):
    teacher, other = person("teacher", is_teacher=True), person("other", is_teacher=True)
    contest = make_contest(teacher, [cast.a], people=[cast.first])
    make_assignment(other, [cast.a], [cast.first])
    inside = sent(cast.first, cast.a, at(-5), "AC", contest)
    sent(cast.second, cast.a, at(-5), "AC")
    client = client_of(teacher)
    form = client.get(f"/workbench/rejudges/?within=contest-{contest.pk}")
    started = press(form, "See what would change")
    [again] = Judging.objects.filter(rejudge__isnull=False)
    judge(again, "WA")
    assert client_of(other).get(started.request["PATH_INFO"]).status_code == 403
    applied = press(client.get(started.request["PATH_INFO"]), "Apply")
    assert board()[0] == [("first", 0)]
    assert "to a from Accepted (100 points) to Wrong answer" in notices(cast.first)[0]
    assert (
        "Announcement on A</a>: This problem was rejudged"
        in cast.as_.first.get("/problems/a/").text
    )
    assert (notices(cast.second), len(notices(other))) == ([], 1)

    press(applied, "Undo")
    assert (board()[0], Submission.objects.get(pk=inside.pk).current) == (
        [("first", 1)],
        inside.current,
    )
    press(client.get("/changes/"), "Do it again")
    assert board()[0] == [("first", 0)]


def test_a_rejudge_is_not_applied_once_the_problem_has_been_published_again(cast):
    cast.a.authors.add(cast.host)
    submission = sent(cast.first, cast.a, at(-5), "AC")
    path = press(cast.as_.host.get("/workbench/rejudges/"), "See what would change").request[
        "PATH_INFO"
    ]
    judge(Judging.objects.get(rejudge__isnull=False), "WA")
    opened = cast.as_.host.get(path)
    make_problem("a", title="Mended")
    assert "Start a new rejudge" in press(opened, "Apply").text
    assert Submission.objects.get().current == submission.current
