"""What root does in another user's site leaves nothing there that is root's."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.backups import RELEASED_BACKUP
from tests.support.factories import DOUBLER, MINIMAL, write_files
from tests.support.killing import killed_at
from tests.support.modes import IS_ROOT, ORDINARY_UID, Mode, open_folder, python_for
from tests.support.site import BARE_MACHINE, CHECKOUT, Site, assert_refused, cairn

# Nobody else can give a folder to another user.
__test__ = IS_ROOT

PACKAGE = MINIMAL | {".timelimit": "1", "submissions/accepted/a.py": DOUBLER}


@pytest.fixture
def home():
    os.chown(folder := open_folder(), ORDINARY_UID, ORDINARY_UID)
    yield folder
    shutil.rmtree(folder)


def owners(folder):
    return {(each.st_uid, each.st_gid) for each in map(Path.lstat, folder.rglob("*"))}


def succeed(*arguments, **settings):
    done = cairn(*arguments, **settings)
    assert done.returncode == 0, done.stdout + done.stderr


def test_each_command_works_as_the_owner_yet_on_roots_own_files(home, tmp_path):
    settings = {"CAIRN_DATA": str(home / "data"), "CAIRN_PYTHON": python_for(Mode())}
    settings |= {"XDG_CACHE_HOME": str(home / "cache"), **BARE_MACHINE}
    tmp_path.chmod(0o700)
    package = write_files(tmp_path / "twice", PACKAGE)
    backup = shutil.copy(RELEASED_BACKUP, tmp_path)
    cairn("restore", backup, command=killed_at("restore_table"), **settings)
    assert owners(home) == {(ORDINARY_UID, ORDINARY_UID)}
    succeed("restore", backup, **settings)
    succeed("import", package, "--publish", **settings)
    succeed("backup", tmp_path / "site.zip", **settings)
    succeed("migrate", command=[sys.executable, CHECKOUT / "manage.py"], **settings)
    with Site(tmp_path, CAIRN_WORKERS="1", **settings) as site:
        token = site.token("student1")
        assert site.state(token, site.submit(token, DOUBLER, "twice"))["verdict"] == "AC"
    assert owners(home) == {(ORDINARY_UID, ORDINARY_UID)}
    assert (tmp_path / "site.zip").stat().st_uid == 0

    os.chown(stray := next(home.glob("data/files/*/*")), 0, 0)
    done = cairn("doctor", **settings)
    assert done.returncode == 1 and f"{stray} is root's" in done.stdout
    assert f"chown -R {ORDINARY_UID}:{ORDINARY_UID} {home}/data" in done.stdout


def test_a_shared_file_store_stays_its_owners(home, tmp_path):
    succeed("restore", RELEASED_BACKUP, CAIRN_DATA=tmp_path / "data", CAIRN_FILES=home)
    assert owners(home) == {(ORDINARY_UID, ORDINARY_UID)}


def test_a_python_that_is_closed_to_the_owner_serves_only_a_new_site(home, tmp_path):
    tmp_path.chmod(0o700)
    (python := tmp_path / "python").symlink_to(python_for(Mode()))
    settings = {"CAIRN_PYTHON": str(python), **BARE_MACHINE}
    succeed("token", "bot", "--create", CAIRN_DATA=home / "theirs")
    assert_refused(cairn("worker", CAIRN_DATA=home / "theirs", **settings), "as that user")
    succeed("doctor", CAIRN_DATA=home / "theirs", **settings)
    with Site(tmp_path, CAIRN_DATA=str(home / "new"), CAIRN_WORKERS="1", **settings):
        assert (home / "new/cairn.sqlite3").stat().st_uid == 0


def test_the_launcher_leaves_a_checkout_to_its_owner(home):
    # It needs nothing installed but pip, which makes no request for an empty list.
    files = {"requirements/site.txt": "", "judge/cli/main.py": "def main(): print('ran')"}
    shutil.copy(CHECKOUT / "cairn", write_files(home, files))
    for path in home.rglob("*"):
        os.chown(path, ORDINARY_UID, ORDINARY_UID)
    launcher = [sys.executable, home / "cairn"]
    assert cairn("doctor", command=launcher, PYTHONDONTWRITEBYTECODE="").stdout == "ran\n"
    assert owners(home) == {(ORDINARY_UID, ORDINARY_UID)}
