import pytest
from django.core.exceptions import ValidationError

from judge.hosting.team_file import read

BOTH = [
    ("Null, Void", "North College", "Open", ["Member One", "Member Two"]),
    ("Équipe β", "South School", "Junior", ["Member Three"]),
]
SAME_TEAMS = {
    "commas": 'Team,Institution,Category,Members\n"Null, Void",North College,Open,'
    '"Member One, Member Two"\nÉquipe β,South School,Junior,Member Three\n',
    "semicolons under a title": "\ufeffRegional practice;;;\r\n;;;\r\nTeam name;School;Division;"
    'Contestants\r\nNull, Void;North College;Open;"Member One\nMember Two"\r\n'
    "Équipe β;South School;Junior;Member Three\r\n;;;\r\n",
    "a column for each member": "Member 1\tMember 2\tNAME\tUniversity\tGroup\tShirts\n"
    "Member One\tMember Two\tNull, Void\tNorth College\tOpen\tM\n"
    "Member Three\tN/A\t Équipe\xa0β\tSouth School\tJunior\n",
    "numbers before names": "Team #;Team;Team Name;School;Group;Name 1;Name 2\n"
    "1;1;Null, Void;North College;Open;Member One;Member Two\n"
    "2;2;Équipe β;South School;Junior;Member Three;\n",
    "halves of each name": "Team;School;Group;First name 1;Last name 1;First name 2;Last name 2\n"
    "Null, Void;North College;Open;Member;One;Member;Two\n"
    "Équipe β;South School;Junior;Member;Three;;\n",
    "Markdown": "```\n| Team | School | Category | Members |\n|---|---|---|---|\n"
    "| Null, Void | North College | Open | Member One, Member Two |\n"
    "| Équipe β | South School | Junior | Member Three |\n```",
    "a row for each member": "Team|First name|Last name|Organization|Category\n"
    "Null, Void|Member|One|North College|Open\nÉquipe β|Member|Three|South School|Junior\n"
    "null, void|Member|Two||\n".replace("|", "\t"),
}


def listed(text):
    return [
        (x.name, *map(x.details.get, ("institution", "category")), [m.name for m in x.members])
        for x in read(text).teams
    ]


@pytest.mark.parametrize("layout", SAME_TEAMS)
def test_each_layout_gives_the_same_teams(layout):
    assert listed(SAME_TEAMS[layout]) == BOTH


def test_the_icpcs_file():
    [team] = read('teams\t1\n22\t24314\t4\t"Quoted" name\tA College\tAC\tUSA\n').teams
    assert (team.name, team.details["external_id"]) == ('"Quoted" name', "24314")
    assert (team.details["institution"], [x.name for x in team.accounts]) == (
        "A College",
        [team.name],
    )


@pytest.mark.parametrize("header", ["", "Team\n"])
def test_a_name_on_each_line(header):
    text = f'{header}Team 1\n\nEat, Sleep, Code\n"Null, Void"\nNone\n???\n'
    names = ["Team 1", "Eat, Sleep, Code", "Null, Void", "None", "???"]
    assert [each.name for each in read(text).teams] == names


@pytest.mark.parametrize("first", ["Team 北京", "Team 1", "Team #1"])
def test_a_first_team_is_not_taken_for_a_header(first):
    assert [each.name for each in read(f"{first}\nOther").teams] == [first, "Other"]


def test_surnames_first_and_columns_that_are_not_used():
    file = read('Team,Members,Shirts\nA,"One, Member; Two, Member",M\n')
    assert [each.name for each in file.teams[0].members] == ["One, Member", "Two, Member"]
    assert file.unused_columns == ["Shirts"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "no teams"),
        ("Team,Members\n", "no teams"),
        ("A,North College\nB,South School\n", "names the columns"),
        ("Team,Members\nA,One,Two\n", "Row 2 has more cells"),
        ("Team,Members\n,One\n", "Row 2 has no team"),
        ('Team,School\n"A,North\nB,South\n', "quote left open"),
        ('Team,Members\nA,"One\nB,Two\nC,Three\n', "quote left open"),
        ("Team,School\nA,North\nA,South\n", "Row 3 gives A another institution"),
        ("Team,Guest\nA,perhaps\n", "yes or no"),
        ("Team,Members,Username\nA,One; Two,one\n", "one username"),
        ("Team,Members\nA," + ";".join("abcdefghijk"), "more than 10"),
        ("x" * 101, "over 100"),
        ("\n".join(f"Team {n}" for n in range(2001)), "2,000 teams"),
        ('[{"name": "A"}]', "Save it as CSV"),
    ],
    ids=lambda each: each[:20],
)
def test_what_is_unclear_is_refused_with_its_cause(text, words):
    with pytest.raises(ValidationError, match=words):
        read(text)
