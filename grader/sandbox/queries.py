"""Asks an installed interpreter or compiler about itself. It is trusted, so there is no sandbox."""

import subprocess

from grader.sandbox.errors import SandboxError

TIMEOUT_S = 30
ATTEMPTS = 3


def reply_of(command: list[str]) -> str:
    """Runs a command and returns what it prints.

    A broken command raises OSError or CalledProcessError. A slow one is tried again, and in the end
    raises SandboxError, since the host may only be busy.
    """
    for _ in range(ATTEMPTS):
        try:
            reply = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=TIMEOUT_S,
                check=True,
            )
        except subprocess.TimeoutExpired:
            continue
        return reply.stdout.decode(errors="replace")
    raise SandboxError(f"{command[0]} did not answer in {TIMEOUT_S} s; the host may be too busy")
