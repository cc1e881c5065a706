"""What each release left behind is whole under today's code, after every migration since."""

import csv
import hashlib
import json
import zipfile
from datetime import datetime, timedelta

import pytest

from problems.fingerprints import content_of
from problems.packages.finder import open_problem
from tests.support import database
from tests.support.factories import DOUBLER, FIXTURES, PASSWORD
from tests.support.site import BARE_MACHINE, CHECKOUT, Site, cairn_at
from tests.support.visitor import Visitor

RELEASES = sorted((FIXTURES / "releases").iterdir())
# "TABLE.COLUMN" for each one that a migration changes on purpose. Check its new form below.
MIGRATED = {
    "contests_contest.is_thawed",
    "contests_participant.is_late",
    "submissions_submission.board_version",
}
RENAMED = {"is_unpublished": "is_hidden"}

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def succeed(data, *arguments):
    done = cairn_at(data, *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def open_data_folder(release, data):
    with zipfile.ZipFile(release / "data.zip") as archive:
        archive.extractall(data)
    if database.IS_POSTGRESQL:
        (data / "cairn.sqlite3").unlink()
        database.settings_for(data)
        with zipfile.ZipFile(release / "postgresql.zip") as archive:
            database.execute(data, archive.read("dump.sql").decode())


def restore_backup(release, data):
    succeed(data, "restore", release / "backup.zip")


def facts_in(backup):
    """Each value by its table, column and row, and each file's content by its name."""
    facts = {}
    with zipfile.ZipFile(backup) as archive:
        for name in set(archive.namelist()) - {"cairn-backup.json"}:
            if not name.startswith("tables/"):
                facts[name] = archive.read(name)
                continue
            table = name.removeprefix("tables/").removesuffix(".jsonl")
            columns, *rows = map(json.loads, archive.read(name).splitlines())
            for row in rows:
                for column, value in zip(columns, row, strict=True):
                    if f"{table}.{column}" not in MIGRATED:
                        facts[table, RENAMED.get(column, column), row[0]] = value
    return facts


def shaped_like(old, new):
    """`new`, without the fields that have been added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: shaped_like(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(shaped_like, old, new))
    return new


@pytest.mark.each_database
@pytest.mark.parametrize("bring_back", [open_data_folder, restore_backup])
def test_a_site_is_whole_and_goes_on(release, bring_back, tmp_path):
    bring_back(release, data := tmp_path / "data")
    # The first command to need the site upgrades it.
    succeed(data, "export", "double", tmp_path / "double.zip")
    succeed(data, "backup", tmp_path / "now.zip")
    before = facts_in(release / "backup.zip")
    assert shaped_like(before, facts_in(tmp_path / "now.zip")) == before
    assert_holds_the_problem(tmp_path / "double.zip", release, tmp_path)

    tokens = json.loads((release / "tokens.json").read_text())
    with Site(tmp_path, CAIRN_WORKERS="1", **BARE_MACHINE) as site:
        states = [site.state(tokens["admin"], number) for number in range(1, 7)]
        # The last was still in the queue.
        assert [(each["verdict"], each["score"], len(each["tests"])) for each in states] == [
            ("WA", 30, 4),
            ("AC", 100, 4),
            ("WA", 30, 4),
            ("CE", 0, 0),
            ("RTE", 0, 2),
            ("AC", 100, 4),
        ]
        board = site.request("/api/v1/contests/round/scoreboard")[1]["rows"]
        assert [(row["name"], row["score"]) for row in board] == [
            ("student1", 100),
            ("student2", 30),
        ]
        assert "<circle" in site.request("/problems/double/pictures/dot.svg")[1]
        teacher = Visitor(site, "teacher", PASSWORD)
        _, *marks = csv.reader(teacher.get("/classes/assignments/1/gradebook.csv").splitlines())
        assert [(row[0], row[-1]) for row in marks] == [("Student1", "100"), ("Student2", "30")]
        assert "Double, with one more test" in teacher.get("/workbench/problems/double/")
        assert "Only a draft" in teacher.get("/workbench/")
        assert site.submit(tokens["student2"], DOUBLER, "double") == 7
        assert site.state(tokens["student2"], 7)["verdict"] == "AC"


@pytest.mark.each_database
def test_a_site_is_checked_and_backed_up_before_it_is_upgraded(release, tmp_path):
    open_data_folder(release, data := tmp_path / "data")
    assert "matches its hash" in cairn_at(data, "doctor", **BARE_MACHINE).stdout
    succeed(data, "backup", tmp_path / "now.zip")
    assert facts_in(tmp_path / "now.zip") == facts_in(release / "backup.zip")


@pytest.mark.each_database
def test_the_accounts_that_a_roster_made_become_private(release, tmp_path):
    # By name: the seconds after noon at which it was made, its password, and whether it was used.
    accounts = {
        "private.enrolled": (0, "hash", True),
        "private.removed.before.signing.in": (100, "!unusable", False),
        "private.first.of.a.deleted.class": (200, "hash", True),
        "private.second.of.a.deleted.class": (200.004, "hash", True),
        "signed.up": (300, "hash", True),
        "signed.up.a.moment.later": (300.4, "hash", True),
        "made.by.the.token.command": (400, "!unusable", False),
        "came.by.the.provider": (500, "!unusable", True),
    }

    def row(pk, name, after_s, password, is_used):
        joined = f"'{datetime(2024, 3, 2, 12) + timedelta(seconds=after_s)}'"
        values = (
            f"{pk}, '{name}', '{name}', '{password}', {joined}, {joined if is_used else 'NULL'}"
        )
        return f"({values}, '', '', '', true, false, false, false, false, false)"

    rows = (row(pk, name, *rest) for pk, (name, rest) in enumerate(accounts.items(), start=101))
    script = f"""
        INSERT INTO accounts_user (
            id, username, folded_name, password, date_joined, last_login, first_name, last_name,
            email, is_active, is_staff, is_superuser, is_author, is_teacher, hides_tags
        ) VALUES {", ".join(rows)};
        INSERT INTO contests_enrolment (
            classroom_id, user_id, is_from_roster, name, email, student_number
        ) VALUES (1, 101, true, 'Enrolled', '', '');
        INSERT INTO accounts_apitoken (user_id, name, digest, created_at)
        VALUES (107, '', 'digest', '2024-03-02 12:06:40');
    """
    open_data_folder(release, data := tmp_path / "data")
    for statement in script.split(";")[:-1]:
        database.execute(data, statement)
    succeed(data, "token", "admin")
    succeed(data, "backup", tmp_path / "now.zip")
    facts = facts_in(tmp_path / "now.zip")
    private = {
        facts["accounts_user", "username", key[2]]
        for key, value in facts.items()
        if key[:2] == ("accounts_user", "is_private") and value
    }
    assert private == {name for name in accounts if name.startswith("private.")}
    # And a later roster of the same teacher's recognises it.
    made = [
        value for key, value in facts.items() if key[:2] == ("rosters_rosteraccount", "user_id")
    ]
    assert made == [101]


@pytest.mark.each_database
def test_a_contest_keeps_its_reveal_its_latecomers_and_its_virtual_runs(release, tmp_path):
    open_data_folder(release, data := tmp_path / "data")
    for statement in (
        """UPDATE contests_contest SET is_thawed = true, starts_at = '2024-03-02 10:00:00',
        freeze_at = '2024-03-02 11:00:00', ends_at = '2024-03-02 12:00:00'""",
        """UPDATE contests_participant SET is_late = true, virtual_start = '2024-03-03 10:00:00'
        WHERE user_id = (SELECT user_id FROM submissions_submission WHERE id = 3)""",
        "UPDATE submissions_submission SET created_at = '2024-03-02 11:30:00' WHERE id = 1",
        "UPDATE submissions_submission SET created_at = '2024-03-03 11:00:00' WHERE id IN (2, 3)",
    ):
        database.execute(data, statement)
    succeed(data, "token", "admin")
    succeed(data, "backup", tmp_path / "now.zip")
    facts = facts_in(tmp_path / "now.zip")

    def column(table, name):
        return [str(value)[:16] for key, value in facts.items() if key[:2] == (table, name)]

    assert column("contests_contest", "thawed_at") == ["2024-03-02T12:00"]
    assert sorted(column("contests_participant", "late_since")) == ["2024-03-02T12:00", "None"]
    assert sorted(column("contests_participant", "virtual_end")) == ["2024-03-03T12:00", "None"]
    attempts = (column("submissions_contestattempt", each) for each in ("submission_id", "timing"))
    assert sorted(zip(*attempts, strict=True))[:3] == [
        ("1", "live"),
        ("2", "after"),
        ("3", "virtual"),
    ]


def assert_holds_the_problem(package, release, folder):
    expected = json.loads((release / "package.json").read_text())
    assert shaped_like(expected, content_of(open_problem(str(package), folder))) == expected


def test_an_exported_package_is_imported_whole(release, tmp_path):
    assert_holds_the_problem(release / "double.zip", release, tmp_path)
    printed = succeed(tmp_path / "data", "import", release / "double.zip", "--publish", "--json")
    assert (json.loads(printed)["status"], json.loads(printed)["skipped"]) == ("published", [])
    succeed(tmp_path / "data", "export", "double", tmp_path / "again.zip")
    (tmp_path / "again").mkdir()
    assert_holds_the_problem(tmp_path / "again.zip", release, tmp_path / "again")


def test_a_released_migration_is_never_edited(release):
    released = json.loads((release / "migrations.json").read_text())
    now = {name: hashlib.sha256((CHECKOUT / name).read_bytes()).hexdigest() for name in released}
    assert now == released, "sites have run it as it was; write a new migration instead"


@pytest.mark.each_database
def test_an_interactive_problem_stays_interactive(release, tmp_path):
    open_data_folder(release, data := tmp_path / "data")
    database.execute(data, "UPDATE problems_revision SET checker_kind = 'interactive'")
    succeed(data, "export", "double", tmp_path / "double.zip")
    exported = open_problem(str(tmp_path / "double.zip"), tmp_path)
    assert (exported.kind_key, exported.checker_kind) == ("interactive", "custom")
