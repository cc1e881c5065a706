import functools
import json
import shutil
import zipfile

from tests.support import database
from tests.support.factories import FIXTURES
from tests.support.site import cairn_at, folder_until_exit

# A small site with a bit of everything. Its problem is "double".
RELEASED_BACKUP = FIXTURES / "releases/0.1.0/backup.zip"


def restored(data, **options):
    done = cairn_at(data, "restore", RELEASED_BACKUP, **options)
    assert done.returncode == 0, done.stderr
    return data


@functools.cache
def restored_once():
    return restored(folder_until_exit() / "data")


def as_if_restored(data):
    """A copy of a restored site, as a restore spends most of its time on migrating."""
    database.settings_for(data, copy_of=restored_once())
    return shutil.copytree(restored_once(), data)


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


def rewritten(path, target, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            if (content := change(name, old.read(name))) is not None:
                new.writestr(name, content)
    return target
