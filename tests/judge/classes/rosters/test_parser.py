"""Each fixture has the shape of a real export, and placeholders for its students."""

# ruff: noqa: RUF001

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.classes.rosters.parser import headers, layout, names, table
from judge.classes.rosters.parser.rows import entries_in

NAMES = ["Zoë One", "René Two"]
EMAILS = ["z@example.org", "r@example.org"]
IDS = ["0017001", "0017002"]
PLAIN = "Name,Email\nZoë One,z@example.org\nRené Two,r@example.org\n"
HASH = "0123456789abcdef" * 2 + "01234567"


def read(content):
    rows = table.table_in(table.decode(content)[0] if isinstance(content, bytes) else content)
    return entries_in(rows, layout.guess(rows))


def students(content, *fields):
    kept = [each for each in read(content) if not (each.fault or each.doubt)]
    return [[getattr(each, field) for each in kept] for field in fields]


def brief(value):
    return str(value)[:40]


EXPORTS = {
    "Canvas": f"""Student,ID,SIS User ID,SIS Login ID,Section,Quiz (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"One, Zoë",41,0017001,z@example.org,CS 1,9.00,90
"Two, René",42,0017002,r@example.org,CS 1,,
"Student, Test",43,,{HASH},CS 1,,
""",
    "Canvas, split names, in German": f"""LastName;FirstName;ID;SIS User ID;SIS Login ID;Section;Q
    Points Possible;;;;;;10,00
One;Zoë;41;0017001;z@example.org;CS 1;9,00
Two;René;42;0017002;r@example.org;CS 1;
Studierende;Probe;43;;{HASH};CS 1;
""",
    "Moodle": """\ufeff"First name","Last name","ID number",Institution,Department,"Email address",\
"Course total (Real)","Last downloaded from this course"
Zoë,One,0017001,,,z@example.org,-,1790000000
René,Two,0017002,,,r@example.org,7.00,1790000000
""",
    "Moodle in French": """Prénom,"Nom de famille","Numéro d’identification","Adresse de courriel"
Zoë,One,0017001,z@example.org
René,Two,0017002,r@example.org
""",
    "Moodle in Spanish": """Nombre;Apellido(s);Número de ID;Institución;Dirección de correo
Zoë;One;0017001;Escuela;z@example.org
René;Two;0017002;Escuela;r@example.org
""",
    "Moodle in a language with no known word": """Igoa muamua,Igoa mulimuli,Numera,Tuatusi,Vasega
Zoë,One,0017001,z@example.org,Vasega A
René,Two,0017002,r@example.org,Vasega A
""",
    "Brightspace": """OrgDefinedId,Username,Last Name,First Name,Email,Role,End-of-Line Indicator
#0017001,#zone,One,Zoë,z@example.org,Learner,#
#0017002,#rtwo,Two,René,r@example.org,Student,#
#0017009,#staff,Staff,Some,s@example.org,Teaching Assistant,#
#D1,#demo1,ZZStudent,ZZDemo,,Student,#
""",
    "Blackboard": """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Email"\r
"One"\t"Zoë"\t"zone"\t"0017001"\t"2026-09-01 10:00:00"\t"z@example.org"\r
"Staff_PreviewUser"\t"Some"\t"staff_previewuser"\t""\t""\t""\r
"Two"\t"René"\t"rtwo"\t"0017002"\t""\t"r@example.org"\r
""".encode("utf-16"),
    "Chinese": "名单,,,\n序号,学号,姓名,邮箱\n1,0017001,Zoë One,z@example.org\n"
    "2,0017002,René Two,r@example.org\n合计,,,",
    "two languages": "学号 Student ID\t姓名(Name)\tCourriel / Email\n"
    "0017001\tZoë One\tz@example.org\n0017002\tRené Two\tr@example.org",
    "kept as text": 'Student #,Student\'s name,Mail\n"=""0017001""",Zoë One,mailto:z@example.org\n'
    "'0017002,\u200eRené Two,r@example.org; parent@example.org",
    "no header": "1,0017001,Zoë One,z@example.org,7B\n2,0017002,René Two,r@example.org,7B",
    "lined up": "ID        Name        Email\n-------   --------    -----\n"
    "0017001   Zoë One     z@example.org\n0017002   René Two    r@example.org",
    "typed": "0017001 Zoë One z@example.org\nRené Two (0017002) - r@example.org",
}


@pytest.mark.parametrize("content", EXPORTS.values(), ids=EXPORTS)
def test_an_export_gives_its_students_and_nothing_else(content):
    assert students(content, "name", "email", "student_id") == [NAMES, EMAILS, IDS]


@pytest.mark.parametrize("system", ["Brightspace", "Blackboard"])
def test_the_schools_usernames_are_kept(system):
    assert students(EXPORTS[system], "username") == [["zone", "rtwo"]]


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
        "Name,Surname,Email\nZoë One,One,z@example.org\nRené Two,Two,r@example.org",
        "Student,Name,Email\n1,Zoë One,z@example.org\n2,René Two,r@example.org",
        "Student First Name,Last name(s),Email\nZoë,One,z@example.org\nRené,Two,r@example.org",
        "Name;Vorname;Email\nOne;Zoë;z@example.org\nName;Vorname;Email\nTwo;René;r@example.org",
        "Child,Parent,Parent email\nZoë One,A One,z@example.org\nRené Two,B Two,r@example.org",
        "Name,Email\nOne, Zoë,z@example.org\nRené Two,r@example.org",
        # Google Classroom.
        'Last Name,First Name,Email Address,Essay\nDate,,,"Sep 4, 2026"\nPoints,,,10\n'
        "Class average,,,8\nOne,Zoë,z@example.org,9\nTwo,René,r@example.org,",
        "Sukunimi,Etunimi,Sähköpostiosoite,Essee\nPäivä,,,4.9.2026\nPisteet,,,10\n"
        "One,Zoë,z@example.org,9\nTwo,René,r@example.org,\nKeskiarvo,,,9",
        "| Name | Email |\n|:--|--:|\n| **Zoë One** | z@example.org |\n"
        "| René Two | [r@example.org](mailto:r@example.org) |",
        "# Year 11\n\nWho | Where\n--- | ---\nZoë One | z@example.org\nRené Two | r@example.org",
        "+--+--+\n| Name | Email |\n+==+==+\n| Zoë One | z@example.org |\n"
        "| René Two | r@example.org |\n+--+--+",
        "Zoë One <z@example.org>, René Two <r@example.org>",
        'To: "One, Zoë" <z@example.org>, "René Two"\n <r@example.org>,',
        "One, Zoë <z@example.org>; Two, René <r@example.org>;",
        "1. One, Zoë <z@example.org>\n2. 'René Two' <r@example.org>",
        "Zoë One (z@example.org)\nr@example.org René Two",
        "Zoë One, z@example.org\nTwo, René, r@example.org",
        "Zoë One\nz@example.org\nRené Two\nr@example.org",
        "Zoë\tOne\tz@example.org\nRené\tTwo\tr@example.org",
    ],
    ids=brief,
)
def test_names_with_emails_are_read_however_they_were_saved_or_pasted(content):
    assert students(content, "name", "email") == [NAMES, EMAILS]


@pytest.mark.parametrize(
    "content",
    [
        "Zoë One\n\nRené Two",
        "Zoe\u0308 One,,\nRené Two,,",
        "One, Zoë\nTwo, René",
        "One,Zoë\nTwo,René",
        '"One, Zoë"\n"Two, René"',
        "One, Zoë\nRené Two",
        "Name\nOne, Zoë\nTwo, René",
        "Student, Test\nOne, Zoë\nTwo, René",
        "Year 11\nStudents:\n- Zoë One\n- René Two\nTotal: 2",
        "Period 3:\n1. Zoë One\n2) René Two",
        "1. One, Zoë\n2. Two, René",
        "1 Zoë One\n2 René Two",
        "1.\tZoë One\n2.\tRené Two",
        "• Zoë One\n• René Two",
        "Zoë One; René Two",
        "One, Zoë; Two, René",
        "Zoë One, 7B\nRené Two, 7B",
        "Zoë One\tStudent\nRené Two\tStudent",
        "| Who |\n|---|\n| Zoë One |\n| René Two |",
        "Name,Grade,Phone\nZoë One,9,5550100\nRené Two,7,5550101\nAverage,8,",
    ],
    ids=brief,
)
def test_bare_names_are_read_however_they_were_listed(content):
    assert students(content, "name", "student_id") == [NAMES, ["", ""]]


@pytest.mark.parametrize("between", ["\n", ", ", ";", " ", ",\n"])
@pytest.mark.parametrize("header", ["", "Email\n"])
def test_bare_emails_stand_for_names(header, between):
    assert students(header + between.join(EMAILS), "name", "email") == [EMAILS, EMAILS]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("姓,名\n张,三\n李,四", ["张三", "李四"]),
        ("学号 姓名\n20260001 张三\n20260002 李四", ["张三", "李四"]),
        ("张三、李四、王五", ["张三", "李四", "王五"]),
        ("1、张三\n2、李四", ["张三", "李四"]),
        ("学号,姓名,性别\n20260001,张三,男\n20260002,李四,女".encode("gbk"), ["张三", "李四"]),
        ("이름,성,이메일 주소\n길동,홍,h@example.org", ["홍길동"]),
        ("名,姓\nはなこ,山田", ["山田 はなこ"]),
        ("Vezetéknév;Keresztnév\nMinta;Egy", ["Minta Egy"]),
        ("Фамилия;Имя;Отчество\nПервый;Ученик;Иванович", ["Ученик Первый"]),
        ("नाम,उपनाम\nछात्र,एक\nछात्रा,दो", ["छात्र एक", "छात्रा दो"]),
        ("छात्र एक\nமாணவர் இரண்டு\nนักเรียน สาม", ["छात्र एक", "மாணவர் இரண்டு", "นักเรียน สาม"]),
        ("الاسم الأول,الاسم الأخير\nطالب,أول", ["طالب أول"]),
        ("Achternaam;Tussenvoegsel;Voornaam\nEen;van der;Leerling", ["Leerling van der Een"]),
        ("Nombre,Primer apellido,Segundo apellido\nAlumna,Uno,Dos", ["Alumna Uno Dos"]),
        ("Vorname;Name\nJan;Jansen", ["Jan Jansen"]),
        ("Last Name,First Name,Username\n_,Single,s1", ["Single"]),
        ("One, A, Jr.\nTwo Jr., B\nC Three, III", ["A One Jr.", "B Two Jr.", "C Three III"]),
        ("de la Uno, Ana Bea\nO'Two, C-D", ["Ana Bea de la Uno", "C-D O'Two"]),
        ("A One, B Two, and C Three", ["A One", "B Two", "C Three"]),
        ("One,Ay,ay.one@example.org\nTwo,Be,btwo@example.org", ["Ay One", "Be Two"]),
        ("First Student\nLast Student", ["First Student", "Last Student"]),
        ("Username\ns17001\ns17002", ["s17001", "s17002"]),
        ("Ho, Ten\nHo, Two\nHo, Three\nHo, Four", ["Ten Ho", "Two Ho", "Three Ho", "Four Ho"]),
        (
            "One, A, home@example.org\nOne, Bee, home@example.org\nOne, Cee,",
            ["A One", "Bee One", "Cee One"],
        ),
        ("张三\t男\t20260001\n李四\t女\t20260002", ["张三", "李四"]),
        ("Father's name,What is your name?,Email\nF One,A One,a@example.org", ["A One"]),
        ("Fornavn,Slektsnavn,Epost\nAy,One,ay.one@example.org", ["Ay One"]),
        ("Spring term\n\nOne, Ay\nTwo, Be", ["Ay One", "Be Two"]),
        ("Student 1\nStudent 2\nStudent 3000", ["Student 1", "Student 2", "Student 3000"]),
        ("Name,Email\nA One,\nB Two,n/a\nC Three,c@example.org", ["A One", "B Two", "C Three"]),
    ],
    ids=brief,
)
def test_a_name_is_as_one_says_it(content, said):
    assert students(content, "name") == [said]


@pytest.mark.parametrize(
    "typed", ["2,017,001", "2 017 001", "2017001.0", "２０１７００１", "#2017001"]
)
def test_an_id_is_read_however_a_spreadsheet_wrote_it(typed):
    assert students(f"Name;ID\nA One;{typed}", "student_id") == [["2017001"]]


def test_every_row_but_the_header_is_accounted_for_by_its_number():
    found = [(each.row, (each.fault or each.doubt)[:17]) for each in read(EXPORTS["Canvas"])]
    assert found == [
        (2, "It has no name."),
        (3, "It does not look "),
        (4, ""),
        (5, ""),
        (6, "It looks like a t"),
    ]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("A,nowhere,", "email address is not valid"),
        ("A,a b@example.org,", "email address is not valid"),
        ("A,,1.23457E+11", "rounded its ID"),
        ("A,,1,extra", "more cells"),
        ('"A,a@example.org,1\nB,b@example.org,2', "quote left open"),
        (",,17", "no name"),
        ("Zo\ufffd,,", "were lost"),
        ("A" * 201, "longer than 200"),
    ],
    ids=brief,
)
def test_a_bad_row_has_its_reason(row, words):
    good, bad = read(f"Name,Email,Student ID\nGood Row,g@example.org,9\n{row}")
    assert not good.fault
    assert words in bad.fault


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (" \n,,\n", "empty"),
        ("Name\n", "no students"),
        ("Name\n" + "A\n" * 5001, "5,000 students at most"),
        ("a@example.org, " * 9000, "5,000 students at most"),
        ("17001\n17002", "No column is taken for names"),
        ("A One, B Two", "one student or two"),
        (b"PK\x03\x04", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        ('[{"name": "A"}]', "JSON"),
        ('Name,Email\n"' + "a" * 200_000, "quote left open"),
        (b"a" * (9 << 20), "8 MiB"),
    ],
    ids=brief,
)
def test_what_is_no_roster_is_refused_with_the_cause(content, words):
    with pytest.raises(ValidationError, match=words):
        read(content)


def test_no_header_means_two_things():
    pairs = [(word, kind) for kind in headers.KINDS for word in headers.listed(kind)]
    assert [(word, kind) for word, kind in pairs if headers.MEANINGS[word].kind != kind] == []


def test_names_that_differ_by_a_vowel_sign_are_different():
    assert not names.is_like("छात्र एक", "छात्रा एक")
    assert names.is_like("ONE, Zoe", "Zoë B. One")


PIECES = [*'\n\n\n,,;\t|"<>() -#1', "Name", "Email", "ID", "A One", "a@example.org", "张", "17001"]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_read_or_refused_and_no_two_entries_share_a_row(text):
    try:
        rows = [each.row for each in read(text)]
    except ValidationError:
        return
    assert rows == sorted(set(rows))
