"""Judges in each supported mode, and with guards taken out of their own copy of the engine."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pyseccomp
import pytest

import grader

SUPPORT = Path(__file__).parent
IS_ROOT = os.geteuid() == 0
# No account has this id, so nothing on the machine belongs to it.
ORDINARY_UID = 54321 if IS_ROOT else os.geteuid()
AS_ORDINARY_USER = (
    {"user": ORDINARY_UID, "group": ORDINARY_UID, "extra_groups": []} if IS_ROOT else {}
)
SYSTEM_PYTHON = "/usr/bin/python3"
LAYERS = {"landlock": "Landlock", "namespaces": "namespaces"}


@dataclass(frozen=True)
class Mode:
    as_root: bool = False
    lacks: tuple[str, ...] = ()
    # As root, on the tests' own Python, which may be under a home folder that only root can enter.
    own_python: bool = False

    def __str__(self):
        return "-no-".join(["root" if self.as_root else "user", *self.lacks])


LIKE_DOCKER = Mode(lacks=("namespaces",))
USER_MODES = [Mode(), LIKE_DOCKER, Mode(lacks=("landlock",))]
ROOT_MODES = [
    Mode(as_root=True, own_python=True),
    Mode(as_root=True, lacks=("namespaces",)),
    Mode(as_root=True, lacks=("landlock",), own_python=True),
]
MODES = USER_MODES + (ROOT_MODES if IS_ROOT else [])


def python_for(mode):
    if mode.own_python or not IS_ROOT:
        return sys.executable
    is_recent = "import sys; sys.exit(sys.version_info < (3, 11))"
    if not shutil.which(SYSTEM_PYTHON) or subprocess.call([SYSTEM_PYTHON, "-c", is_recent]):
        pytest.skip(f"an ordinary user needs Python 3.11 or newer at {SYSTEM_PYTHON}")
    return SYSTEM_PYTHON


def open_folder():
    """Open to all, so that file modes protect nothing and the sandbox has to."""
    folder = Path(tempfile.mkdtemp(prefix="cairn-test-", dir="/tmp"))
    folder.chmod(0o777)
    return folder


class Judge:
    def __init__(self, mode, edits=(), python=None, prefix=(), **environment):
        """Each edit is (file in grader/, text, replacement), made in this judge's copy only."""
        self.python = python or python_for(mode)
        self.folder = open_folder()
        # Bytecode comes along, to save time. Python ignores that of a file once it is edited.
        shutil.copytree(Path(grader.__file__).parent, self.folder / "code/grader")
        for helper in (SUPPORT / "driver.py", SUPPORT / "hosts.py", pyseccomp.__file__):
            shutil.copy(helper, self.folder / "code")
        for name, text, replacement in edits:
            path = self.folder / "code/grader" / name
            assert text in path.read_text(), f"the guard has moved: {text!r} is not in {name}"
            path.write_text(path.read_text().replace(text, replacement))
        for path in self.folder.rglob("*"):
            path.chmod(0o755)
        command = [self.python, "driver.py"]
        if mode.lacks:
            command = [self.python, "hosts.py", ",".join(mode.lacks), *command]
        self.process = subprocess.Popen(
            [*prefix, *command],
            cwd=self.folder / "code",
            env={"PATH": os.environ["PATH"], "TMPDIR": str(self.folder)} | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            **({} if mode.as_root else AS_ORDINARY_USER),
        )
        layers = self.ask("state")["layers"]
        for feature, layer in LAYERS.items():
            assert not (feature in mode.lacks and layer in layers)
            if feature not in mode.lacks and layer not in layers:
                self.close()
                pytest.skip(f"this host does not offer {layer} in the mode {mode}")

    def send(self, do, **request):
        print(json.dumps({"do": do, **request}), file=self.process.stdin, flush=True)

    def reply(self):
        return json.loads(self.process.stdout.readline())

    def ask(self, do, **request):
        self.send(do, **request)
        return self.reply()

    def close(self):
        self.process.communicate(timeout=60)
        shutil.rmtree(self.folder)

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.close()
