"""Teams: from a file, by invitation, and what their members share."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from judge.access import admission
from judge.accounts.models import User
from judge.contests.models.entrants import Team
from judge.hosting import rulings, team_file, team_imports
from judge.operations import erasure
from tests.support.factories import PASSWORD, body_of, make_problem
from tests.support.forms import client_of, press, say_yes
from tests.support.groups import at, make_contest, person, sent
from tests.support.regional import TEAMS, make_regional

pytestmark = pytest.mark.django_db
ROUND = "/contests/round/"


def board(**query):
    rows = Client().get("/api/v1/contests/round/scoreboard", query).json()["rows"]
    return [(row["rank"], row["name"], row["solved"]) for row in rows]


def test_a_file_is_previewed_and_its_members_sign_in_from_their_slips():
    host = person("host", is_teacher=True)
    make_contest(host, [make_problem()], is_public=False)
    file = SimpleUploadedFile("teams.csv", TEAMS.replace("Red Two", "Rød Twö").encode("utf-16"))
    asked = press((client := client_of(host)).get(f"{ROUND}teams/"), "Preview", file=file)
    assert "4 teams will be added, with 5 new accounts" in asked.text
    assert ("Rød Twö" in asked.text, Team.objects.count(), User.objects.count()) == (True, 0, 1)
    slips = press(say_yes(asked), "Print sign-ins")
    links = re.findall(r"<code>http://testserver(/welcome/.*?)</code>", slips.text)
    assert len(links) == 5
    assert re.findall("/welcome/[^<]*", client.get(f"{ROUND}sign-ins/").text) == links
    chosen = {"password1": PASSWORD, "password2": PASSWORD}
    arrived = Client().post(links[1], chosen, follow=True)
    assert (arrived.request["PATH_INFO"], arrived.context["user"].username) == (ROUND, "red2")
    assert client.get(f"{ROUND}sign-ins/").text.count("/welcome/") == 4


def test_a_downloaded_file_gives_the_next_contest_the_same_accounts():
    cast = make_regional()
    text = body_of(cast.as_.host.get(f"{ROUND}teams.csv")).decode()
    final = make_contest(cast.host, [cast.one], 100, 200, slug="final")
    say_yes(press(cast.as_.host.get("/contests/final/teams/"), "Preview", text=text))
    details = ("team__name", "team__category", "team__external_id", "team__is_guest", "user")
    assert set(final.participants.values_list(*details)) == set(
        cast.contest.participants.values_list(*details)
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Team,Username\nNew,stranger", "The username stranger is taken"),
        ("Team,Username\nNew,RED1", "in this contest twice"),
        ("Team,Username\nNew,a b", "is no username"),
        ("reds", "all of these teams already"),
    ],
)
def test_a_file_takes_nobody_elses_account_and_keeps_what_was_typed(text, words):
    cast = make_regional()
    person("stranger")
    refused = press(cast.as_.host.get(f"{ROUND}teams/"), "Preview", text=text)
    assert (words in refused.text, text in refused.text, Team.objects.count()) == (True, True, 4)


def test_a_category_keeps_one_spelling():
    cast = make_regional()
    page = cast.as_.host.get(f"{ROUND}teams/")
    say_yes(press(page, "Preview", text="Team,Category,ID\nNew,JUNIOR,7.0"))
    assert [name for _, name, _ in board(category="Junior")] == ["Blues", "New"]
    assert Team.objects.get(name="New").external_id == "7"


def test_members_share_a_row_their_submissions_and_their_questions():
    cast = make_regional()
    sent(cast.red1, cast.one, at(-50), "WA", cast.contest)
    right = sent(cast.red2, cast.one, at(-40), "AC", cast.contest, source="the_teams_code = 1\n")
    practice = sent(cast.red2, cast.one, at(-90), "AC")
    sent(cast.coach, cast.one, at(-59), "AC", cast.contest)
    assert board() == [(None, "Coaches", 1), (1, "Reds", 1), (2, "=Greens", 0), (2, "Blues", 0)]
    assert board(category="Junior") == [(1, "Blues", 0)]
    for address in (right.get_absolute_url(), f"/problems/one/?from={right.pk}"):
        assert "the_teams_code" in cast.as_.red1.get(address).text
        assert "the_teams_code" not in cast.as_.blue.get(address).text
    assert cast.as_.red1.get(practice.get_absolute_url()).status_code == 403
    for address in (f"{ROUND}submissions/", "/problems/one/submissions/"):
        assert len(re.findall(r'id="open-\d', cast.as_.red1.get(address).text)) == 2
    assert cast.as_.red1.get(ROUND).context["entries"][0][1] == "solved"
    press(cast.as_.red1.get(f"{ROUND}messages/"), "Ask", text="Our question")
    answered = press(cast.as_.host.get(f"{ROUND}messages/"), "Answer privately", text="Our answer")
    assert "from Reds" in answered.text
    assert "Our answer" in cast.as_.red2.get(ROUND).text
    assert "Our " not in cast.as_.blue.get(f"{ROUND}messages/").text


def test_a_team_by_invitation():
    host, problem = person("host", is_teacher=True), make_problem()
    contest = make_contest(host, [problem], 10, 20, is_public=False, team_size=2)
    first, second, third = (client_of(person(name)) for name in ("first", "second", "third"))
    first.post(f"{ROUND}join", {"code": contest.join_code})
    page = press(first.get(f"{ROUND}team/"), "Form the team", name="  The   Pair ")
    link = re.search(r"/contests/join\?code=\w+", page.text)[0]
    invitations = [each.get(link) for each in (second, third)]
    assert "You have joined" in press(invitations[0], "Join the team").text
    assert "The Pair is full" in press(invitations[1], "Join the team").text
    assert (contest.participants.count(), "second" in first.get(f"{ROUND}team/").text) == (2, True)
    third.post(f"{ROUND}join", {"code": contest.join_code})
    assert "already" in press(third.get(f"{ROUND}team/"), "Form the team", name="the pair").text
    for each in (first, second):
        left = say_yes(press(each.get(ROUND), "Leave the contest"))
    assert not Team.objects.exists()
    assert "no longer exists" in third.post(f"{ROUND}join", {"code": link[-12:]}, follow=True).text
    press(left, "Undo")
    assert Team.objects.get().members.get().user.username == "second"
    press(third.get(link), "Join the team")
    assert "Others have joined" in press(second.get("/changes/"), "Do it again").text


def test_after_the_start_nobody_sheds_their_tries_by_leaving_or_by_joining_a_team():
    cast = make_regional(team_size=3)
    admission.join(alone := person("alone"), cast.contest)
    sent(alone, cast.one, at(-5), "WA", cast.contest)
    client, code = client_of(alone), cast.teams["Reds"].join_code
    assert "on your own" in client.post(f"{ROUND}join", {"code": code}, follow=True).text
    assert "Ask the organiser" in client.post(f"{ROUND}leave", follow=True).text
    assert cast.contest.participants.get(user=alone).team is None


def test_an_organiser_who_joins_is_a_guest():
    cast = make_regional()
    cast.as_.host.post(f"{ROUND}join")
    sent(cast.host, cast.one, at(-5), "AC", cast.contest)
    assert board()[:2] == [(None, "host", 1), (1, "=Greens", 0)]


def test_a_member_does_not_replay_what_their_team_has_played():
    cast = make_regional()
    sent(cast.red1, cast.one, at(-50), "AC", cast.contest)
    cast.contest.ends_at = at(-1)
    cast.contest.save()
    assert not admission.may_go_virtual(cast.red2, cast.contest)
    admission.start_virtual(cast.blue, cast.contest)
    sent(cast.blue, cast.one, at(0), "AC", cast.contest)
    assert (2, "Blues", 0) in board()
    assert cast.as_.blue.get(f"{ROUND}scoreboard/").context["lines"][0].row.head.name == "blue"


def test_erasing_someone_takes_their_name_out_of_the_log():
    cast = make_regional()
    own = admission.join(alone := person("someone.alone"), cast.contest)
    page = cast.as_.host.get(f"{ROUND}teams/{own.public_id}/")
    say_yes(press(page, "Disqualify", reason="Late"))
    erasure.erase(alone, lambda question: None)
    for address in (f"{ROUND}desk/", "/changes/"):
        assert "someone.alone" not in cast.as_.host.get(address).text
    assert "[a deleted account] is disqualified: Late" in cast.as_.host.get(f"{ROUND}desk/").text


def test_erasing_takes_an_ex_members_results_and_a_team_of_their_own_name():
    cast = make_regional()
    team_imports.import_teams(cast.host, cast.contest, team_file.read("Name\nLone Person"))
    sent(cast.red1, cast.one, at(-5), "AC", cast.contest)
    rulings.let_leave(cast.host, cast.contest.participants.get(user=cast.red1))
    assert (1, "Reds", 1) in board()
    erasure.erase(cast.red1, lambda question: None)
    assert (1, "Reds", 0) in board()
    erasure.erase(User.objects.get(username="lone.person"), lambda question: None)
    for address in (f"{ROUND}desk/", f"{ROUND}scoreboard/", "/changes/"):
        assert "Lone Person" not in cast.as_.host.get(address).text
