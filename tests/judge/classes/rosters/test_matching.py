"""Who is new, who is known, and whose consent is needed."""

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from judge.accounts.models import User
from judge.classes.models import Classroom
from judge.classes.rosters import enrolments, plan
from tests.support.factories import make_problem
from tests.support.forms import say_yes
from tests.support.groups import at, bearer, person, sent

HEADER = "Name,Email,Student ID,Username\n"


def usernames(outcome):
    return [each["username"] for each in outcome["added"]]


def reasons(outcome):
    return {each["row"]: each["reason"] for each in outcome["skipped"]}


def another_class(teacher):
    return Classroom.objects.create(title="Year 12", teacher=teacher)


def signed_in(user):
    (client := Client()).force_login(user)
    return client


def test_a_class_is_made_filled_and_joined_through_the_api(client, db):
    teacher, student = person("teacher", is_teacher=True), person("student")

    def post(user, path, **body):
        return client.post(f"/api/v1/classes{path}", body, "application/json", headers=bearer(user))

    assert post(student, "", title="Mine").status_code == 403
    made = post(teacher, "", title="Year 11")
    assert made.status_code == 201
    roster, code = f"/{made.json()['id']}/roster", made.json()["code"]
    text = HEADER + '"Two, B",b@example.org,0017,\nBad,nowhere,,\nA One,,,aone'
    assert post(teacher, roster, text=text).json() == {
        "added": [
            {"name": "B Two", "username": "b.two", "email": "b@example.org", "student_id": "0017"},
            {"name": "A One", "username": "aone", "email": "", "student_id": ""},
        ],
        "skipped": [{"row": 3, "reason": "The email address is not valid."}],
    }
    assert post(student, roster, text="C").status_code == 404
    assert [post(student, "/join", code=each).status_code for each in ("", "x\0")] == [404, 404]
    joined = [post(student, "/join", code=code.upper()).json() for _ in range(2)]
    assert joined == [made.json() | {"code": None}] * 2
    assert post(student, roster, text="C").status_code == 403
    assert post(teacher, roster, text="A\0").status_code == 422
    private = Classroom.objects.get().enrolments.order_by("pk").values_list("user__is_private")
    assert list(private) == [(True,), (True,), (False,)]


@pytest.mark.parametrize(
    "options",
    [
        {"columns": {"last_name": "x", "first_name": "Y", "student_id": "W"}},
        {"columns": ["last_name", "first_name", None, "student_id"], "header_row": 1},
    ],
)
def test_the_caller_may_say_which_column_is_which(send, options):
    (added,) = send("X,Y,Z,W\nOne,A,170001,7", **options)["added"]
    assert (added["name"], added["student_id"]) == ("A One", "7")


def test_columns_that_cannot_be_right_are_refused(send):
    assert "no row has" in send("Name\nA", columns={"name": "Nom"})
    assert "Only one column" in send("A,B\nC,D", columns=["name", "name"])
    assert "only 2" in send("A;B\nC;D", columns=["name", None, "email"])


def test_siblings_and_namesakes_are_different_people_and_each_is_added_once(send):
    rows = ["A One,home@example.org,,", "B One,home@example.org,,", "C Two,,,", "C Two,,,"]
    rows += ["D Three,school@example.org,1701,", "D Three,school@example.org,1702,"]
    first = HEADER + "\n".join(rows)
    assert usernames(send(first)) == ["a.one", "b.one", "c.two", "c.two2", "d.three", "d.three2"]
    assert send(first) == {
        "added": [],
        "skipped": [{"row": row, "reason": plan.ENROLLED} for row in range(2, 8)],
    }
    longer = ["E One,home@example.org,,", "A One,other@example.org,,", *rows[::-1], "C Two,,,"]
    assert usernames(send(HEADER + "\n".join(longer))) == ["e.one", "a.one2", "c.two3"]


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("Zoë One,,,", '"ONE, Zoe",z@example.org,1701,zone', True),
        ("Zoë One,z@example.org,001701,", "Zoë B. One,new@example.org,1701,", True),
        ("Zoë One,z@example.org,1701,", "Zoë Married,z@example.org,1701,", True),
        (",z@example.org,,", "Zoë One,Z@example.org,,", True),
        ("Zoë One,,,zone", ",,,ZONE", True),
        ("Zoë One,,1701,", "Zoë One,,1702,", False),
        ("Zoë One,,,zone", "Zoë One,,,zone2", False),
        ("Zoë One,,1,", "René Two,,1,", False),
        ("Zoë One,,,pupil1", "René Two,,,pupil1", False),
        ("Z One,home@example.org,,", "Z One Jr.,home@example.org,,", False),
    ],
)
def test_someone_is_recognised_in_another_export(send, first, second, is_same):
    assert len(send(HEADER + first)["added"]) == 1
    assert len(send(HEADER + second)["added"]) == (not is_same)


def test_a_row_that_repeats_another_is_left_out(send):
    rows = ["A,a@example.org,,", "a,A@example.org,,", "B,,1701,b", "B,,1701,", "C,,1701,", "D,,,B"]
    assert reasons(send(HEADER + "\n".join([*rows, "E,,,a b", "F,,,Teacher"]))) == {
        3: "It repeats row 2.",
        5: "It repeats row 4.",
        6: "It has the same student ID as row 4.",
        7: "It has the same username as row 4.",
        8: plan.BAD_USERNAME,
        9: "This is the class's teacher.",
    }


def test_those_who_joined_by_the_link_are_recognised(send, classroom):
    for username, name in (("x", "A One"), ("btwo", "Bee"), ("y", "Cee")):
        enrolments.join(user := person(username), classroom, name)
    EmailAddress.objects.create(user=user, email="c@example.org")
    outcome = send(HEADER + "A One,a@example.org,,aone\nB Two,,,btwo\nC Three,c@example.org,,")
    assert reasons(outcome) == dict.fromkeys([2, 3, 4], plan.ENROLLED)


def test_the_teachers_own_accounts_are_enrolled_even_after_their_class_is_gone(send, classroom):
    text = HEADER + "A One,a@example.org,,\nB Two,,1702,"
    assert usernames(send(text)) == ["a.one", "b.two"]
    assert usernames(send(text, another_class(classroom.teacher))) == ["a.one", "b.two"]
    Classroom.objects.all().delete()
    assert usernames(send(text, another_class(classroom.teacher))) == ["a.one", "b.two"]


def test_a_name_alone_finds_an_account_only_among_the_same_classmates(send, classroom):
    send("A One\nB Two\nC Three")
    same = send("A One\nB Two\nD Four", another_class(classroom.teacher))
    assert usernames(same) == ["a.one", "b.two", "d.four"]
    other = send("C Three\nE Five\nF Six", another_class(classroom.teacher))
    assert usernames(other) == ["c.three2", "e.five", "f.six"]


def test_a_bare_name_finds_someone_who_was_removed_or_whose_class_was_deleted(send, classroom):
    send(text := "A One\nB Two\nC Three")
    classroom.enrolments.filter(name="B Two").delete()
    assert usernames(send(text)) == ["b.two"]
    classroom.delete()
    assert usernames(send("A One\nB Two", another_class(classroom.teacher))) == ["a.one", "b.two"]
    assert usernames(send("C Three", another_class(classroom.teacher))) == ["c.three2"]


def by_own_email(send, teacher):
    EmailAddress.objects.create(user=person("secret.name"), email="a@example.org")


def by_another_roster(send, teacher):
    other = another_class(person("other", is_teacher=True))
    send(HEADER + "A One,a@example.org,,secret.name", other)


@pytest.mark.parametrize("make", [by_own_email, by_another_roster])
def test_a_stranger_is_only_invited_and_stays_unnamed_until_they_accept(
    send, client, classroom, make
):
    make(send, classroom.teacher)
    stranger, problem = User.objects.get(username="secret.name"), make_problem()
    homework = classroom.assignments.create(title="Week 1", opens_at=at(-9), due_at=at(9))
    homework.exercises.create(problem=problem, position=0)
    work = sent(stranger, problem, at(-1), "AC").get_absolute_url()
    text, base, count = "A One <a@example.org>", classroom.get_absolute_url(), User.objects.count()
    preview = client.post(f"{base}roster/", {"text": text}).text
    assert "Invite their account" in preview
    outcomes = [send(text), send(text)]
    assert list(map(reasons, outcomes)) == [{1: enrolments.INVITED}, {1: "Already invited."}]
    students = client.get(f"{base}students/").text
    assert "secret.name" not in f"{preview}{outcomes}{students}"
    assert (client.get(work).status_code, User.objects.count()) == (403, count)

    signed_in(person("bystander")).post("/classes/invitations", {"accept": classroom.pk})
    assert not classroom.enrolments.exists()
    own = signed_in(stranger)
    assert "invited to the class Year 11" in own.get("/problems/").text
    page = own.get("/classes/").text
    assert ("invited to Year 11" in page, "A One" in page) == (True, False)
    for _ in range(2):
        assert own.post("/classes/invitations", {"accept": classroom.pk}).url == base
    assert client.get(work).status_code == 200
    assert "invited to" not in own.get("/classes/").text
    assert reasons(send(text)) == {1: plan.ENROLLED}
    links = client.post(f"{base}links/", {"only": classroom.enrolments.get().pk}, follow=True)
    assert ("/welcome/" in links.text, "An admin can make one" in links.text) == (False, True)


def test_after_a_refusal_nobody_is_asked_again_and_the_student_can_get_a_new_account(
    send, client, classroom
):
    text, stranger = HEADER + "A One,,,aone", signed_in(person("aone"))
    assert reasons(send(text)) == {2: enrolments.INVITED}
    stranger.post("/classes/invitations", {"decline": classroom.pk})
    assert reasons(send(text)) == {2: "They have declined."}
    assert "invited to" not in stranger.get("/classes/").text
    form = {"new": classroom.invitations.get().pk}
    slip = say_yes(client.post(f"/classes/{classroom.pk}/invitations", form)).text
    assert "<b>a.one</b>" in slip
    assert reasons(send(text)) == {2: plan.ENROLLED}


def test_an_own_account_that_has_gained_a_role_is_only_invited(send, classroom):
    send(text := "A One <a@example.org>")
    User.objects.get(username="a.one").make_admin()
    assert reasons(send(text, another_class(classroom.teacher))) == {1: enrolments.INVITED}


def test_a_class_holds_5000_and_takes_them_in_few_queries(send, client, classroom):
    text = HEADER + "".join(f"Same Name,home@example.org,{170000 + n},\n" for n in range(5000))
    with CaptureQueriesContext(connection) as queries:
        assert len(set(usernames(send(text)))) == 5000
        assert send(text)["added"] == []
    assert len(queries) < 200
    assert reasons(send("One More")) == {1: plan.FULL}
    late = signed_in(person("late")).post(
        f"/classes/join?code={classroom.join_code}", {"name": "L"}
    )
    assert plan.FULL in late.text
    every = list(classroom.enrolments.values_list("pk", flat=True))
    slips = client.post(f"/classes/{classroom.pk}/links/", {"student": every}, follow=True)
    assert slips.text.count("/welcome/") == 5000
