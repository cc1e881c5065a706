"""A sandbox's private folder, which holds its hook, its working folder and its scratch space."""

import fcntl
import os
import shutil
import stat
import tempfile
import time
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

from grader.sandbox import inside
from grader.sandbox.interpreter import Interpreter

PREFIX = "cairn-sandbox-"
START_UP_HOOK = b"from _cairn import startup\nstartup.main()\n"
# A new folder is not locked yet, so it must not be taken for an abandoned one.
GRACE_S = 60


class Link(StrEnum):
    """Given in place of a file's content, it makes the file a link to a standard stream."""

    STDIN = "/dev/stdin"
    STDOUT = "/dev/stdout"
    STDERR = "/dev/stderr"


class SandboxFolder:
    def __init__(self, interpreter: Interpreter, uid: int | None) -> None:
        """`uid` is the user that runs the programs, where that is not this process's own."""
        remove_abandoned()
        self.path = Path(tempfile.mkdtemp(prefix=PREFIX)).resolve()
        # The lock marks the folder as in use, to other Cairn processes and to systemd-tmpfiles.
        self.lock = os.open(self.path, os.O_RDONLY)
        fcntl.flock(self.lock, fcntl.LOCK_EX)
        self.root = self.path / "root"
        self.work = self.path / "work"
        self.scratch = self.path / "scratch"
        self.environment = self.path / "python"
        self.python = self.environment / "bin" / "python"
        self.libraries = self.environment / "libraries"
        self.inside = self.libraries / "_cairn"
        self.uid = uid
        # The libraries' own paths, which links in here lead to.
        self.linked: list[str] = []
        try:
            self.fill(interpreter, uid)
            self.is_noexec = bool(os.statvfs(self.path).f_flag & os.ST_NOEXEC)
        except OSError:
            self.remove()
            raise

    def fill(self, interpreter: Interpreter, uid: int | None) -> None:
        folders = (self.root, self.work, self.scratch, self.environment, self.python.parent)
        for folder in (*folders, self.libraries, self.inside):
            folder.mkdir()
            folder.chmod(0o755)
        # A bare virtual environment keeps the interpreter's own site-packages out of the picture.
        home = os.path.dirname(interpreter.executable)
        settings = f"home = {home}\ninclude-system-site-packages = false\n"
        write(self.environment / "pyvenv.cfg", os.fsencode(settings))
        self.python.symlink_to(interpreter.executable)
        write(self.libraries / "sitecustomize.py", START_UP_HOOK)
        for module in Path(inside.__file__).parent.glob("*.py"):
            write(self.inside / module.name, module.read_bytes())
        if uid is not None:
            os.chown(self.path, -1, uid)
            self.path.chmod(0o750)
            os.chown(self.scratch, uid, uid)

    def link_libraries(self, paths: Iterable[str], has_own_root: bool) -> None:
        for path in paths:
            if os.path.lexists(link := self.libraries / os.path.basename(path)):
                continue
            is_open = all(each.stat().st_mode & stat.S_IXOTH for each in Path(path).parents)
            if self.uid is None or has_own_root or is_open:
                link.symlink_to(path)
                self.linked.append(path)
            else:
                # The sandbox's user cannot pass through a private folder, such as the data folder.
                self.copy_modules([(link.name, path)])

    def copy_modules(self, modules: Iterable[tuple[str, str]]) -> None:
        for name, original in modules:
            # With their times, or Python would take their compiled files for stale.
            copy = shutil.copytree if os.path.isdir(original) else shutil.copy2
            top = Path(copy(original, self.libraries / name))
            for path in (top, *top.rglob("*")):
                path.chmod(0o755)

    def place(self, files: Iterable[tuple[str, bytes | Path | Link]]) -> None:
        """Makes these the only files in the working folder."""
        self.clear()
        # Links come last, since writing through one would reach the judge's own streams.
        for name, content in sorted(files, key=lambda file: isinstance(file[1], Link)):
            path = self.work / name
            for folder in reversed(path.relative_to(self.work).parents[:-1]):
                (self.work / folder).mkdir(exist_ok=True)
                (self.work / folder).chmod(0o755)
            if isinstance(content, Link):
                path.symlink_to(content)
            else:
                write(path, content, mode=0o755)

    def hand_over(self) -> None:
        """Gives the working folder and its files to the sandbox's user, to change at will."""
        if self.uid is not None:
            for path in (self.work, *self.work.rglob("*")):
                os.lchown(path, self.uid, self.uid)

    def clear(self) -> None:
        empty(self.work)
        empty(self.scratch)

    def remove(self) -> None:
        remove_tree(self.path)
        os.close(self.lock)


def write(path: Path, content: bytes | Path, mode: int = 0o644) -> None:
    with path.open("wb") as file:
        os.fchmod(file.fileno(), mode)
        if isinstance(content, bytes):
            file.write(content)
        else:
            with content.open("rb") as original:
                shutil.copyfileobj(original, file)


def left_in(folder: Path, name: str) -> BinaryIO | None:
    """Opens a file that an ended run has left, or returns None.

    Only a regular file will do: a link could lead anywhere, and a pipe would never end.
    """
    try:
        if not stat.S_ISREG((path := folder / name).lstat().st_mode):
            return None
    except OSError:
        return None
    path.chmod(0o644)
    return open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW), "rb")


def empty(folder: Path) -> None:
    """Deletes all that a folder holds, whatever depth and modes a tool has given it."""
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry, 0o700)
                for child in list(os.scandir(entry)):
                    if child.is_dir(follow_symlinks=False):
                        os.chmod(child, 0o700)
                        os.rename(child, tempfile.mkdtemp(dir=folder))
                shutil.rmtree(entry)
            else:
                os.unlink(entry)


def remove_tree(folder: Path) -> None:
    try:
        empty(folder)
        folder.rmdir()
    except OSError:
        pass  # The next sandbox to start tries again.


def remove_abandoned() -> None:
    """Removes the folders of sandboxes whose judge was killed."""
    for path in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        try:
            descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        except OSError:
            continue
        try:
            details = os.fstat(descriptor)
            if details.st_uid == os.geteuid() and time.time() - details.st_mtime > GRACE_S:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                remove_tree(path)
        except BlockingIOError:
            continue
        finally:
            os.close(descriptor)
