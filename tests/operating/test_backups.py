import json
import sqlite3
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.groups import at
from tests.support.postgres import private_postgres
from tests.support.site import CHECKOUT, Site, assert_refused, cairn, library_solution

RIGHT = library_solution("stones")
ODD = "print('\\0 é 🪨' * 9999)  # “odd”"


def contents(path):
    with zipfile.ZipFile(path) as backup:
        return {
            name: list(map(json.loads, content.splitlines()))
            if name.endswith(".jsonl")
            else content
            for name in backup.namelist()
            if name != "cairn-backup.json"
            for content in [backup.read(name)]
        }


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


def rewritten(path, target, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            if (content := change(name, old.read(name))) is not None:
                new.writestr(name, content)
    return target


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
