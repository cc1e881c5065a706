import os
import re
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.backups import RELEASED_BACKUP, as_if_restored, contents, rewritten
from tests.support.damage import HARMS, file_holding
from tests.support.groups import at
from tests.support.postgres import private_postgres
from tests.support.site import (
    BARE_MACHINE,
    CHECKOUT,
    Site,
    assert_refused,
    cairn,
    cairn_at,
    library_solution,
)

RIGHT = library_solution("stones")
ODD = "print('\\0 é 🪨' * 9999)  # “odd”"


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A backup that was made while submissions kept coming, a token, and one finished state."""
    folder = tmp_path_factory.mktemp("live")
    with Site(folder, DATABASE_URL="") as site, ThreadPoolExecutor(1) as pool:
        token = site.ready().token("admin", "--create", "--admin")
        times = {"starts_at": at(-5).isoformat(), "ends_at": at(500).isoformat()}
        site.request(
            "/api/v1/contests",
            {"slug": "c", "title": "Ç", "rule": "ioi", "problems": ["stones"], **times},
            token,
        )
        site.request("/api/v1/contests/c/join", {}, token)
        state = site.state(token, site.submit(token, ODD))
        backing_up = pool.submit(cairn, "backup", folder / "site.zip", **site.environment)
        while not backing_up.done():
            site.state(token, site.submit(token, RIGHT))
        assert backing_up.result().returncode == 0, backing_up.result()
    return folder / "site.zip", token, state


def test_everything_comes_back_on_postgresql_and_the_site_goes_on(backed_up, tmp_path):
    path, token, state = backed_up
    with private_postgres() as server:
        settings = {"CAIRN_DATA": tmp_path / "data", "DATABASE_URL": server.url}
        assert "Restored: users 1, problems 3" in cairn("restore", path, **settings).stdout
        cairn("backup", tmp_path / "again.zip", **settings)
        assert contents(tmp_path / "again.zip") == contents(path)
        assert_refused(cairn("restore", path, **settings), "in use")
        with Site(tmp_path, DATABASE_URL=server.url) as site:
            assert site.ready().state(token, state["id"]) == state
            assert site.state(token, site.submit(token, RIGHT))["verdict"] == "AC"
            assert site.request("/api/v1/contests/c/scoreboard")[1]["rows"][0]["score"] == 100


def test_a_bad_backup_is_refused_and_a_good_one_can_follow_it(backed_up, tmp_path):
    path, settings = backed_up[0], {"CAIRN_DATA": tmp_path / "data"}
    changes = {
        "newer Cairn": lambda name, content: content.replace(b"0001_initial", b"9999_later"),
        "another content": lambda name, content: content + b"1" * name.startswith("files/"),
        "damaged": lambda name, content: None if "submissions_judging" in name else content,
    }
    for words, change in changes.items():
        assert_refused(
            cairn("restore", rewritten(path, tmp_path / "bad.zip", change), **settings), words
        )
    assert_refused(cairn("restore", __file__, **settings), "not a backup")
    assert cairn("restore", path, **settings).returncode == 0
    cairn("backup", tmp_path / "again.zip", **settings)
    assert contents(tmp_path / "again.zip") == contents(path)


def test_an_older_schema_is_copied_before_it_is_migrated_and_its_backup_is_upgraded(tmp_path):
    settings, database = {"CAIRN_DATA": tmp_path / "old"}, tmp_path / "old/cairn.sqlite3"
    assert_refused(cairn("backup", tmp_path / "none.zip", **settings), "no site")
    cairn("token", "early", "--create", **settings)
    assert not (tmp_path / "old/backups").exists()
    undo = [sys.executable, CHECKOUT / "manage.py", "migrate", "standings", "zero"]
    subprocess.run(undo, env=settings, check=True, capture_output=True)

    def state_of(path):
        with closing(sqlite3.connect(path)) as opened:
            tables = {name for (name,) in opened.execute("SELECT name FROM sqlite_master")}
            return "standings_total" in tables, opened.execute(
                "SELECT username FROM accounts_user"
            ).fetchall()

    cairn("backup", tmp_path / "old.zip", **settings)
    with Site(tmp_path, CAIRN_DATA=str(tmp_path / "old"), DATABASE_URL=""):
        [copy] = (tmp_path / "old/backups").iterdir()
    assert (state_of(copy), state_of(database)) == ((False, [("early",)]), (True, [("early",)]))
    assert cairn("restore", tmp_path / "old.zip", CAIRN_DATA=tmp_path / "new").returncode == 0
    assert state_of(tmp_path / "new/cairn.sqlite3") == (True, [("early",)])


@pytest.mark.each_database
def test_damage_fails_a_backup_and_the_doctor_until_it_is_mended(tmp_path):
    data, target = as_if_restored(tmp_path / "data"), tmp_path / "site.zip"
    assert cairn_at(data, "backup", target).returncode == 0
    whole = target.read_bytes()
    HARMS["cut short"](file_holding(data, b"2000\n"))
    HARMS["missing"](file_holding(data, b"7\n"))
    named = ("is damaged: the answer of test 4 of double", "is missing: the input of test 3 of")

    backup, doctor = cairn_at(data, "backup", target), cairn_at(data, "doctor", **BARE_MACHINE)
    assert (backup.returncode, backup.stdout, target.read_bytes()) == (1, "", whole)
    assert "FAILED" in backup.stderr and doctor.returncode == 1
    rest = cairn_at(tmp_path / "rest", "restore", tmp_path / "site.incomplete.zip")
    assert rest.returncode == 1 and "users 4" in rest.stdout and "test 4 of double" in rest.stderr
    for each in named:
        assert each in backup.stderr and each in doctor.stdout
    assert_refused(cairn_at(data, "export", "double", tmp_path / "double.zip"), "a stored file is")

    assert "Files mended: 2" in cairn_at(data, "restore", target).stdout
    doctor = cairn_at(data, "doctor", **BARE_MACHINE)
    assert doctor.returncode == 0 and re.search(r"ok +files +each of 11 ", doctor.stdout)
    assert cairn_at(data, "backup", target).returncode == 0


def test_a_store_that_is_lost_whole_is_found_and_brought_back(tmp_path):
    data = as_if_restored(tmp_path / "data")
    shutil.rmtree(data / "files")
    assert "lacks the tests" in cairn_at(data, "doctor", **BARE_MACHINE).stdout
    assert cairn_at(data, "backup", tmp_path / "site.zip").returncode == 1
    assert "Files mended: 11" in cairn_at(data, "restore", RELEASED_BACKUP).stdout


def test_a_backup_from_before_files_were_checked_gives_back_all_the_rest(tmp_path):
    path = rewritten(
        RELEASED_BACKUP,
        tmp_path / "old.zip",
        lambda name, content: b"20" if content == b"2000\n" else content,
    )
    done = cairn_at(tmp_path / "data", "restore", path)
    assert done.returncode == 1 and "the answer of test 4 of double" in done.stderr
    assert cairn_at(tmp_path / "data", "token", "teacher").returncode == 0


def test_a_backup_replaces_nothing_but_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert_refused(cairn_at(tmp_path / "data", "backup", pipe), "a pipe")
    assert pipe.is_fifo()
