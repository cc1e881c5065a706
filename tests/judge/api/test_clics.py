"""The Contest API. Its feed as a stream is in tests/browser/test_team_contest.py."""

import base64
import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.test import Client

from judge.accounts.tokens import issue_api_token
from judge.api.clics import feed
from judge.api.clics.snapshot import COLLECTIONS
from judge.contests import messages
from judge.contests.models import Contest
from judge.hosting import freezes, rulings
from judge.judging import rejudges
from problems.models import Problem
from tests.support.groups import at, judge, sent
from tests.support.regional import make_regional

pytestmark = pytest.mark.django_db
ROUND = "/api/clics/contests/round"


@pytest.fixture
def cast():
    """It is frozen. The Reds solved A before that, and the Blues A and B since."""
    cast = make_regional(freeze=-20)
    cast.sent = [
        sent(user, problem, cast.contest.starts_at + timedelta(seconds=s), verdict, cast.contest)
        for user, problem, s, verdict in (
            (cast.red1, cast.one, 60, "WA"),
            (cast.red2, cast.one, 659.9999, "AC"),
            (cast.blue, cast.one, 2700, "AC"),
            (cast.blue, cast.two, 2760, "AC"),
        )
    ]
    cast.ids = {name: each.public_id for name, each in cast.teams.items()}
    feed.kept.clear()
    return cast


def basic(name, token):
    return {"Authorization": "Basic " + base64.b64encode(f"{name}:{token}".encode()).decode()}


def get(path, user=None, **query):
    headers = basic(user.username, issue_api_token(user)) if user else {}
    return Client().get(ROUND + path, query, headers=headers)


def events(user=None):
    return list(map(json.loads, get("/event-feed", user, stream="false").text.splitlines()))


def end(cast):
    Contest.objects.update(ends_at=at(-1))
    cast.contest.refresh_from_db()


def test_the_scoreboard_and_a_groups(cast):
    first, second, third = get("/scoreboard").json()["rows"]
    score = {"num_solved": 1, "total_time": "0:30:00.000", "time": "0:10:00.000"}
    assert (first["rank"], first["team_id"], first["score"]) == (1, cast.ids["Reds"], score)
    cell = {"problem_id": str(cast.one.pk), "num_judged": 2, "num_pending": 0, "solved": True}
    assert first["problems"][0] == cell | {"time": "0:10:00.000"}
    assert (second["rank"], third["problems"][1]["num_pending"]) == (2, 1)
    assert second["score"] == {"num_solved": 0, "total_time": "0:00:00.000", "time": None}
    assert get("/submissions").json()[1]["contest_time"] == "0:10:59.999"
    groups = {each["name"]: each["id"] for each in get("/groups").json()}
    [row] = get("/scoreboard", group_id=groups["Junior"]).json()["rows"]
    assert (row["rank"], row["team_id"]) == (1, cast.ids["Blues"])
    assert get("/scoreboard", group_id="other").json()["code"] == 400


@pytest.mark.parametrize("name", [None, "red1", "blue", "host"])
def test_only_the_jury_sees_past_the_freeze(cast, name):
    user, is_jury = name and getattr(cast, name), name == "host"
    judged = [each["submission_id"] for each in get("/judgements", user).json()]
    assert judged == [str(each.pk) for each in cast.sent[: 4 if is_jury else 2]]
    assert sum(each["type"] == "judgements" for each in events(user)) == len(judged)
    leader = cast.ids["Blues" if is_jury else "Reds"]
    assert get("/awards/winner", user).json()["team_ids"] == [leader]
    assert get("/scoreboard", user).json()["rows"][0]["team_id"] == leader
    assert get(f"/judgements/{cast.sent[2].current_id}", user).status_code == (
        200 if is_jury else 404
    )
    files = get(f"/submissions/{cast.sent[0].pk}/files", user)
    assert files.status_code == (200 if is_jury else 403 if user else 401)
    if is_jury:
        assert zipfile.ZipFile(io.BytesIO(files.content)).read("solution.py") == b"pass\n"


def test_results_come_out_as_they_are_revealed_and_the_resolver_gets_a_final_state(cast):
    end(cast)
    assert get("/state").json()["finalized"] is None
    assert get("/state", cast.host).json()["finalized"] > get("/state").json()["ended"]
    freezes.reveal_next(cast.host, cast.contest)
    assert len(get("/judgements").json()) == 3
    freezes.thaw(cast.host, cast.contest)
    state = get("/state").json()
    assert (len(get("/judgements").json()), state["frozen"] < state["thawed"]) == (4, True)


def test_the_feed_holds_what_the_endpoints_do_with_nothing_before_what_it_refers_to(cast):
    messages.ask(cast.contest.participants.get(user=cast.red1), cast.one, "Why?")
    seen = {name: {} for name in COLLECTIONS}
    targets = {"team": "teams", "from_team": "teams", "judgement_type": "judgement-types"}
    first, *middle, last = events(cast.host)
    for event in middle:
        for key, value in event["data"].items():
            if key.endswith("_id") and key != "icpc_id" and value:
                assert value in seen[targets.get(key[:-3], f"{key[:-3]}s")]
        seen[event["type"]][event["id"]] = event["data"]
    listed = {x["type"]: set(x["properties"]) for x in get("/access").json()["endpoints"]}
    for name, things in seen.items():
        assert list(things.values()) == get(f"/{name}", cast.host).json() != []
        assert {key for each in things.values() for key in each} == listed[name]
    assert (first["data"], last["data"]) == (get("").json(), get("/state").json())


def test_a_feed_tells_of_a_rejudge_and_a_ruling_and_refuses_an_outdated_token(cast):
    def now():
        return feed.events_for(feed.Seat(Contest.objects.get(), None, None))

    before, token = now(), events()[-1]["token"]
    assert get("/event-feed", stream="false", since_token=token).text == ""
    rejudge = rejudges.start(cast.host, cast.red2.submissions.all(), "All")
    judge(rejudge.judgings.get(), "TLE")
    rejudges.apply(cast.host, rejudge)
    rulings.ignore(cast.host, cast.sent[0].attempts.get(), "A reason")
    told = [json.loads(each) for each in now().since(before).splitlines()]
    told = [
        (x["type"], bool(x["data"])) for x in told if x["type"] in ("submissions", "judgements")
    ]
    gone, new = ("judgements", False), ("judgements", True)
    assert told == [gone, gone, new, ("submissions", False)]
    assert get("/event-feed", since_token=token).status_code == 400


def test_outsiders_get_no_hidden_problem_no_private_question_and_no_private_name(cast):
    Problem.objects.update(is_hidden=True)
    for text in ("Private?", "Public?"):
        messages.ask(cast.contest.participants.get(user=cast.red1), None, text)
    cast.contest.messages.update(answer="Yes")
    cast.contest.messages.filter(question="Public?").update(is_for_all=True)
    cast.contest.participants.filter(user=cast.green).update(team=None)
    assert [x["name"] for x in get("/problems").json()] == ["Problem A", "Problem B"]
    assert get("/problems", cast.blue).json()[0]["name"] == "Title of one"
    assert get("/clarifications").json() == []
    [told] = get("/clarifications", cast.blue).json()
    assert (told["text"], told["from_team_id"]) == ("> Public?\n\nYes", None)
    assert len(get("/clarifications", cast.red2).json()) == 4
    assert len(get("/clarifications", cast.host, from_team_id=cast.ids["Reds"]).json()) == 2
    assert "green" not in [each["name"] for each in get("/teams").json()]


def test_signing_in_takes_a_name_with_its_token_and_nothing_can_be_written(cast):
    Contest.objects.update(join_code="secret")
    token, client = issue_api_token(cast.host), cast.as_.host
    for headers in ({}, basic("red1", token), basic("host", "x"), {"Authorization": "Basic é"}):
        reply = client.get(ROUND, headers=headers)
        assert (reply.json()["code"], reply["WWW-Authenticate"]) == (401, 'Basic realm="Cairn"')
    assert client.get("/api/clics/contests").json() == []
    assert (
        client.get("/api/clics/contests", headers=basic("HOST", token)).json()[0]["id"] == "round"
    )
    assert client.post(f"{ROUND}/submissions", headers=basic("host", token)).status_code == 405
