"""A private PostgreSQL server, on a Unix socket."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

from tests.support import needs
from tests.support.modes import open_folder
from tests.support.processes import wait_until


@contextmanager
def private_postgres(most_connections=100):
    """Yields its DATABASE_URL."""
    initdb, postgres, is_ready = map(needs.postgres, ("initdb", "postgres", "pg_isready"))
    folder = open_folder()
    # PostgreSQL refuses to run as root.
    options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    options |= {"user": "nobody"} if os.geteuid() == 0 else {}
    subprocess.run(
        [initdb, "--no-sync", "-U", "cairn", "-E", "UTF8", "--no-locale", "db"],
        check=True,
        **options,
    )
    command = [postgres, "-D", "db", "-F", "-h", "", "-k", folder, "-N", str(most_connections)]
    with subprocess.Popen(command, **options) as server:
        try:
            wait_until(lambda: subprocess.call([is_ready, "-q", "-h", folder]) == 0, "it answered")
            yield f"postgres://cairn@/postgres?host={folder}"
        finally:
            server.send_signal(signal.SIGINT)
    shutil.rmtree(folder)
