import re

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from judge.accounts.models import SignInLink, User
from judge.contests import enrolling, rosters
from judge.contests.models import Classroom
from tests.support.factories import PASSWORD
from tests.support.groups import at, person

PLAIN = "Name,Email\nZoë One,z@example.org\nRené Two,r@example.org\n"
NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD}


def read(content):
    return rosters.read(
        rosters.decode(content if isinstance(content, bytes) else content.encode())[0]
    )


@pytest.fixture
def classroom(client, db):
    client.force_login(teacher := person("teacher", is_teacher=True))
    return Classroom.objects.create(title="Year 11", teacher=teacher)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace("\n", "\r").encode("cp1252"),
        "sep=;\nYear 11, spring;;\n;;\n\n" + PLAIN.replace(",", ";").replace("\n", ";\n;;\n"),
        "Student\n" + PLAIN.replace("Name,Email", " NAME , e-mail "),
        ',No.,"E-Mail Address",Full_Name\n,1,z@example.org,"Zoë\xa0One "\n'
        ',2,r@example.org,"René\nTwo"',
        "Name,Surname,Email\nZoë,One,z@example.org\nRené,Two,r@example.org",
        "Student,Name,Email\n1,Zoë One,z@example.org\n2,René Two,r@example.org",
        "Student First Name,Last name(s),Email\nZoë,One,z@example.org\nRené,Two,r@example.org",
        "Last name,First name,Email\nOne,Zoë,z@example.org\nTwo,René,r@example.org",
        "Name;Vorname;Email\nOne;Zoë;z@example.org\nName;Vorname;Email\nTwo;René;r@example.org",
    ],
)
def test_a_roster_is_read_however_it_was_saved(content):
    found = [(each.name, each.email, each.fault) for each in read(content)]
    assert found == [("Zoë One", "z@example.org", ""), ("René Two", "r@example.org", "")]


def test_a_first_name_inside_the_last_is_kept_and_an_open_quote_is_a_fault():
    assert read("Vorname;Name\nJan;Jansen")[0].name == "Jan Jansen"
    assert "quote left open" in read('Name,Email\n"A,a@example.org\nB,b@example.org')[0].fault


def test_bare_names_need_no_header():
    assert [(each.row, each.name) for each in read("A One\n\nB Two")] == [
        (1, "A One"),
        (3, "B Two"),
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (" \n", "empty"),
        ("Name\n", "not 0"),
        ("Name\n" + "A\n" * 501, "not 501"),
        ("A One,a@example.org", "No header"),
        (b"PK\x03\x04", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        ('Name\n"' + "a" * 200_000, "quote left open"),
        (b"a" * (2 << 20), "1 MiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_roster_is_refused_with_the_cause(content, words):
    with pytest.raises(ValidationError, match=words):
        read(content)


def test_each_bad_row_has_its_reason_and_each_good_one_a_free_username(classroom):
    person("a.one")
    rows = [
        "A One,,a@example.org",
        "A One,,b@example.org",
        "B,,A@example.org",
        "C,Teacher,",
        "D,a b,",
    ]
    rows += [
        "E,,nowhere",
        ",,f@example.org",
        "G,,,extra",
        "H,,",
        "H,,",
        '"Last, First",,',
        "Sø Łuß,,",
    ]
    plan = enrolling.planned(classroom, read("\n".join(["Name,Username,Email", *rows])))
    assert [each.fault[:26] or each.username for each in plan] == [
        "a.one2",
        "a.one3",
        "It has the same email as r",
        "That username is taken. If",
        "A username may hold only l",
        "The email address is not v",
        "It has no name.",
        "It has more cells than the",
        "h",
        "It has the same name as ro",
        "first.last",
        "so.luss",
    ]


def confirm(client, classroom, rows=(2, 3)):
    page = client.post(
        f"/classes/{classroom.pk}/roster/", {"text": PLAIN, "confirm": "yes", "row": rows}
    )
    return re.findall(r"/welcome/[-\w]+/", page.text)


def test_the_preview_makes_nothing_and_confirming_twice_makes_each_account_once(client, classroom):
    upload = SimpleUploadedFile("class.csv", PLAIN.encode("cp1252"))
    preview = client.post(f"/classes/{classroom.pk}/roster/", {"file": upload}).text
    assert "zoe.one" in preview
    assert "check the accents" in preview
    assert User.objects.count() == 1
    assert len(confirm(client, classroom, [2])) == 1
    links = confirm(client, classroom)
    assert [Client().get(each).status_code for each in links] == [200, 200]
    assert sorted(classroom.enrolments.values_list("user__username", flat=True)) == [
        "rene.two",
        "zoe.one",
    ]


def test_a_link_works_once_and_a_teacher_gets_none_for_an_account_in_use(client, classroom):
    first, second = confirm(client, classroom)
    student = Client()
    assert student.post(first, {"password1": "1", "password2": "1"}).status_code == 200
    assert "Year 11" in student.post(first, NEW_PASSWORD, follow=True).text
    assert Client().post(first, NEW_PASSWORD).status_code == 404
    assert User.objects.get(username="zoe.one").check_password(PASSWORD)
    SignInLink.objects.update(expires_at=at(-1))
    assert Client().get(second).status_code == 404
    every = list(classroom.enrolments.values_list("pk", flat=True))
    slips = client.post(
        f"/classes/{classroom.pk}/students/change", {"links": "yes", "student": every}
    )
    assert ("rene.two" in slips.text, "zoe.one" in slips.text) == (True, False)
    assert len(confirm(client, classroom)) == 1
