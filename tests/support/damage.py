"""What befalls stored files."""

from pathlib import Path

from django.core.files.storage import default_storage

from problems.storage import store


def stored_path(digest):
    return Path(default_storage.path(store.name_of(digest)))


def file_holding(folder, content):
    (path,) = (each for each in folder.glob("files/*/*/*") if each.read_bytes() == content)
    return path


HARMS = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-2]),
    "emptied": lambda path: path.write_bytes(b""),
    "altered": lambda path: path.write_bytes(b"?" + path.read_bytes()[1:]),
    "missing": Path.unlink,
    "unreadable": lambda path: (path.unlink(), path.symlink_to(path)),
}
