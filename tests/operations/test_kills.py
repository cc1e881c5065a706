"""A backup and a restore are all or nothing, wherever they are killed."""

import signal

import pytest

from tests.support.backups import RELEASED_BACKUP, as_if_restored, contents, restored, rewritten
from tests.support.killing import killed_at
from tests.support.site import assert_refused, cairn_at

pytestmark = pytest.mark.each_database


def test_a_killed_backup_leaves_the_one_before_and_nothing_else(tmp_path):
    data, target = as_if_restored(tmp_path / "data"), tmp_path / "backups/site.zip"
    target.parent.mkdir()
    target.write_text("the one before")
    for command, status in (
        (killed_at("write_table", 9), -signal.SIGKILL),
        (killed_at("WholeFile.keep_as"), -signal.SIGKILL),
        (killed_at("checked", 3, signal.SIGTERM), 128 + signal.SIGTERM),
    ):
        assert cairn_at(data, "backup", target, command=command).returncode == status
        assert [each.read_text() for each in target.parent.iterdir()] == ["the one before"]


def test_a_killed_restore_is_no_site_until_it_is_run_again(tmp_path):
    data = tmp_path / "data"
    # While loading, among the files, the migrations and the rows, and with all but the key back.
    for function, count in (
        ("secret_key", 1),
        ("restore_file", 2),
        ("MigrationRecorder.record_applied", 2),
        ("restore_table", 20),
        ("write_whole", 1),
    ):
        done = cairn_at(data, "restore", RELEASED_BACKUP, command=killed_at(function, count))
        assert done.returncode == -signal.SIGKILL, done.stderr
        assert_refused(cairn_at(data, "web", "--port", 0), "did not finish")
    bad = rewritten(
        RELEASED_BACKUP,
        tmp_path / "bad.zip",
        lambda name, content: None if "submission" in name else content,
    )
    assert_refused(cairn_at(data, "restore", bad), "damaged")
    assert_refused(cairn_at(data, "backup", tmp_path / "half.zip"), "did not finish")
    doctor = cairn_at(data, "doctor", PATH="/nonexistent")
    assert doctor.returncode == 1 and "did not finish" in doctor.stdout

    for each in (restored(data), as_if_restored(tmp_path / "at-once")):
        assert cairn_at(each, "backup", each.with_suffix(".zip")).returncode == 0
    assert contents(tmp_path / "data.zip") == contents(tmp_path / "at-once.zip")
