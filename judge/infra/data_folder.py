"""Makes the data folder, and what must be in it before Django starts."""

import os
import re
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from judge.infra.config import MIN_SECRET_KEY_CHARACTERS, ConfigError, long_secret
from judge.infra.ownership import become_owner_of, other_owner

# A disk is nearly full below the larger of the first two, but never above the last.
LOW_DISK_BYTES, LOW_DISK_SHARE, PLENTY_BYTES = 1 << 30, 0.05, 20 << 30


def make_data_folder(data: Path) -> None:
    become_owner_of(data)
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=data):
            pass
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ConfigError(
            f"cannot write to the data folder {data} ({reason}); set CAIRN_DATA to another"
        ) from None


def unguessable_folder(parent: Path) -> Path:
    """The one folder in `parent`, made with a random name if need be.

    Without namespaces a solution can ask whether a path exists, though it cannot list a folder.
    Files named by their content would let it test guesses at an answer.
    """
    try:
        if not parent.is_dir() or not any(parent.iterdir()):
            parent.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=parent.parent) as scratch:
                new = Path(scratch, "new", secrets.token_hex(16))
                new.mkdir(mode=0o700, parents=True)
                if owner := other_owner(parent.parent):
                    for each in (new, new.parent):
                        os.chown(each, owner.uid, owner.gid)
                # Of several processes that start at once, only the first rename succeeds.
                with suppress(OSError):
                    os.rename(new.parent, parent)
        found = [path for path in parent.iterdir() if re.fullmatch("[0-9a-f]{32}", path.name)]
    except OSError as error:
        raise ConfigError(f"cannot use the folder {parent}: {error.strerror}") from None
    if len(found) != 1:
        raise ConfigError(f"{parent} should hold one folder of Cairn's, but holds {len(found)}")
    return found[0]


def secret_key(data: Path) -> str:
    if given := long_secret("CAIRN_SECRET_KEY"):
        return given
    path = data / "secret_key"
    try:
        if not path.exists():
            generate_key(path)
        key = path.read_text().strip()
    except OSError as error:
        raise ConfigError(f"cannot use the secret key in {path}: {error.strerror}") from None
    if len(key) < MIN_SECRET_KEY_CHARACTERS:
        raise ConfigError(
            f"{path} is damaged; delete it to get a new key, which signs everyone out"
        )
    return key


def generate_key(path: Path) -> None:
    """Writes a new secret key. If several processes race, one wins, and none sees half a key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as file:
        file.write(secrets.token_urlsafe(48))
        file.flush()
        os.fsync(file.fileno())
        try:
            os.link(file.name, path)
        except FileExistsError:
            return


def disk_warning(folder: Path) -> str:
    """Empty unless the disk that holds this folder is nearly full."""
    total, _, free = shutil.disk_usage(folder)
    if free >= min(max(LOW_DISK_BYTES, total * LOW_DISK_SHARE), PLENTY_BYTES):
        return ""
    return f"the disk that holds {folder} is nearly full, with {free >> 20:,} MiB free"
