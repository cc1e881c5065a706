"""What the programs of one sandbox may see and do."""

from dataclasses import dataclass

# The loader, shared libraries and the data that the C library and Python's own modules read.
SYSTEM_FILES = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/mime.types",
    "/dev/random",
    "/dev/urandom",
)

THREADS_OF_A_SOLUTION = 1024
TASKS_OF_A_TOOL = 32
OPEN_FILES = 128
# What a solution may add to a folder that it can write in. A high output limit raises the bytes.
FOLDER_MIB, FOLDER_ENTRIES = 32, 1000


@dataclass(frozen=True)
class Profile:
    # Trees to show besides the system's libraries and the warm interpreter's files.
    readable: tuple[str, ...] = ()
    # Trees to keep hidden even inside those.
    hidden: tuple[str, ...] = ()
    # The scratch folder's size. Above zero only for a compiler or a tool, which may write there and
    # start processes.
    scratch_mib: int = 0
    # Whether a solution may write in its working folder, which is then made anew for each run.
    may_write: bool = False
    # The names of the host's libraries that are shown. None stands for all.
    libraries: tuple[str, ...] | None = None
    # Modules imported once, before the first fork.
    preload: tuple[str, ...] = ()
    # The same for parts of libraries. One that fails is left for the run to fail on.
    preload_if_possible: tuple[str, ...] = ()
    # Cairn's own modules and packages that are copied in, each as its name and its path here.
    harness: tuple[tuple[str, str], ...] = ()
    # Python fixes both of these when it starts, so they cannot differ from run to run.
    piped_input: bool = False
    hash_seed: int = 0
    # Whether programs start in a runtime that says when it is ready, and the names of its threads
    # that run none of their code. See inside/overhead.py.
    announces_start: bool = False
    helper_threads: tuple[str, ...] = ()

    @property
    def is_tool(self) -> bool:
        return self.scratch_mib > 0

    @property
    def task_limit(self) -> int:
        return TASKS_OF_A_TOOL if self.is_tool else THREADS_OF_A_SOLUTION
