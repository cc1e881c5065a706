"""Decides as whom a command that was started by root runs."""

import os
import pwd
import subprocess
import sys

from judge.cli.failure import CommandFailed
from judge.infra import config, ownership

WITH_SANDBOX = {"serve", "worker", "import", "doctor", "libraries"}


def leave_root(command: str) -> None:
    """Becomes the data folder's owner, for a command that uses the sandbox.

    Loading the site does that too, but the sandbox is tried earlier, and must be tried as that
    user.
    """
    data = config.data_folder()
    if command in WITH_SANDBOX and (owner := ownership.other_owner(data)):
        if can_run(owner, python := config.solutions_python() or sys.executable):
            ownership.become_owner_of(data)
        elif command in ("serve", "worker") and not ownership.is_used(data):
            # The owner could not run this site, so it is root's.
            for folder in (data, data / "cache"):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif command != "doctor":
            raise CommandFailed(
                f"the data folder {data} is the user {owner}'s, who cannot run {python}; run this "
                "command as that user, or set CAIRN_PYTHON to a Python that they can run"
            )
    if ownership.other_owner(config.cache_folder()):  # As after `sudo -E`.
        os.environ["XDG_CACHE_HOME"] = f"{pwd.getpwuid(0).pw_dir}/.cache"


def can_run(owner: ownership.Owner, python: str) -> bool:
    try:
        done = subprocess.run(
            [python, "-I", "-S", "-c", ""],
            user=owner.uid,
            group=owner.gid,
            extra_groups=owner.groups,
            capture_output=True,
        )
    except OSError:
        return False
    return done.returncode == 0
