"""Makes a command that root starts in another user's data folder run as that user.

Files made as root would be closed to the site at once, and stay so if the command were killed, so
handing them over afterwards would not do.
"""

import ctypes
import os
import pwd
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from grader.errors import StatedError

CAPABILITY_VERSION_3 = 0x20080522
CAP_DAC_READ_SEARCH, CAP_NET_BIND_SERVICE = 2, 10
# These say who has been running the site, also in a folder that was made by someone else.
TELLING_FILES = ("cairn.sqlite3", "secret_key", "cache")


@dataclass(frozen=True)
class Owner:
    uid: int
    gid: int

    def __str__(self) -> str:
        with suppress(KeyError):
            return pwd.getpwuid(self.uid).pw_name
        return f"#{self.uid}"

    @property
    def groups(self) -> list[int]:
        with suppress(KeyError):
            return os.getgrouplist(pwd.getpwuid(self.uid).pw_name, self.gid)
        return []


def is_used(data: Path) -> bool:
    return any(os.path.exists(data / name) for name in TELLING_FILES)


def owner_of(folder: Path) -> Owner:
    """Who runs the site in a folder, or else who owns it or its nearest existing parent."""
    places = (*(folder / name for name in TELLING_FILES), folder, *folder.parents)
    status = os.stat(next(filter(os.path.exists, places)))
    with suppress(KeyError):
        return Owner(status.st_uid, pwd.getpwuid(status.st_uid).pw_gid)
    return Owner(status.st_uid, status.st_gid)


def other_owner(folder: Path) -> Owner | None:
    """The folder's owner, if this process is root and the owner is not. Otherwise None."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return None
    return owner if (owner := owner_of(folder)).uid else None


def become_owner_of(data: Path) -> None:
    """Switches from root to the data folder's owner, if that is another user.

    This process can switch back, but the programs that it starts have none of root's rights.
    """
    if owner := other_owner(data):
        try:
            os.setgroups(owner.groups)
            os.setresgid(owner.gid, owner.gid, owner.gid)
            os.setresuid(owner.uid, owner.uid, 0)
            keep_reading()
            # In a container that may not work, and most of the code is yet to be imported.
            for code in (os.__file__, __file__):
                os.stat(code)
        except OSError:
            raise StatedError(f"{data} belongs to {owner}; run this command as that user") from None


def keep_reading() -> None:
    """Keeps two of root's rights: to read any file, such as a backup, and to bind a low port."""
    libc = ctypes.CDLL(None)
    header = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0)
    # Effective, permitted and inheritable, for the low 32 capabilities and then for the rest.
    sets = (ctypes.c_uint32 * 6)()
    if libc.capget(header, sets) == 0:
        sets[0] = sets[1] & (1 << CAP_DAC_READ_SEARCH | 1 << CAP_NET_BIND_SERVICE)
        libc.capset(header, sets)


@contextmanager
def as_invoker() -> Iterator[None]:
    """Acts again as the user who started the command, to write a file that they named."""
    _, effective, saved = os.getresuid() if sys.platform == "linux" else (0, 0, 0)
    if effective == saved:
        yield
        return
    os.seteuid(saved)
    try:
        yield
    finally:
        os.seteuid(effective)
        keep_reading()


def strays_in(folder: Path) -> Iterator[Path]:
    """The files and folders that root owns inside another user's folder."""
    if owner_of(folder).uid:
        for parent, folders, files in os.walk(folder):
            for name in {*folders, *files} - {"lost+found"}:
                with suppress(FileNotFoundError):
                    if (path := Path(parent, name)).lstat().st_uid == 0:
                        yield path
