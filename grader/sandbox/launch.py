"""Starts a sandbox's entry process, with the plan of what it is to set up."""

import marshal
import os
import secrets
import socket
import subprocess
from dataclasses import dataclass
from pathlib import Path

from grader.sandbox import syscalls
from grader.sandbox.errors import CannotSandbox
from grader.sandbox.folder import SandboxFolder
from grader.sandbox.inside import protocol
from grader.sandbox.interpreter import Interpreter
from grader.sandbox.libraries import Library, allowed_among
from grader.sandbox.profile import OPEN_FILES, SYSTEM_FILES, Profile
from grader.sandbox.streams import sealed_input

ENTER = "import sys; sys.path.append(sys.argv[1]); from _cairn import entry; entry.main()"
NOBODY = 65534
# No distribution gives out user ids in this range.
SPARE_UIDS = range(0x7000_0000, 0x7FFD_0000)
# Where the user's other processes count against the same limit, they get this much room to grow.
SPARE_TASKS = 4096
# Each run that may write lowers this to its own limit.
MAX_FILE_BYTES = 1 << 40


@dataclass(frozen=True)
class Host:
    """What this machine offers to sandboxes."""

    interpreter: Interpreter
    namespaces: bool
    landlock_version: int
    # Folders that no program may read, even if they lie inside a tree that it may.
    private: tuple[str, ...] = ()
    namespaces_refusal: str = ""
    libraries: tuple[Library, ...] = ()

    def library_paths(self, profile: Profile) -> list[str]:
        """One path for each name on sys.path. An added library's own copy of numpy comes first."""
        shown = allowed_among(self.libraries, profile.libraries)
        paths = (path for each in shown for path in each.paths)
        return list({os.path.basename(path): path for path in paths}.values())

    @property
    def layers(self) -> tuple[str, ...]:
        optional = {"Landlock": self.landlock_version, "namespaces": self.namespaces}
        return ("seccomp", *(name for name, works in optional.items() if works), "rlimits")

    def require_containment(self) -> None:
        if not self.namespaces and not self.landlock_version:
            raise CannotSandbox(
                "this host cannot contain solutions: its kernel has no Landlock, and it refuses "
                f"namespaces ({self.namespaces_refusal}); enable either one"
            )


def choose_uid() -> int | None:
    """A user id of its own for a new sandbox, or None unless this process is root.

    Where the id is not mapped, as in some containers, it is NOBODY instead.
    """
    if os.geteuid() != 0:
        return None
    uid = secrets.choice(SPARE_UIDS)
    id_map = Path("/proc/self/uid_map")
    lines = id_map.read_text().splitlines() if id_map.exists() else [f"0 0 {1 << 32}"]
    ranges = [[int(field) for field in line.split()] for line in lines]
    return uid if any(first <= uid < first + count for first, _, count in ranges) else NOBODY


def environment_of(folder: SandboxFolder, profile: Profile) -> dict[str, str]:
    """All that a program finds in its environment."""
    return {
        "PATH": "/usr/local/bin:/usr/bin:/bin",
        "HOME": str(folder.work),
        "USER": "solver",
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "PYTHONPATH": str(folder.libraries),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": str(profile.hash_seed),
        "PYTHONINTMAXSTRDIGITS": "0",
        # One run, one core.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }


def shared_limits(profile: Profile, uid: int | None) -> dict[str, int]:
    tasks = 2 * profile.task_limit
    if uid in (None, NOBODY):
        tasks += int(Path("/proc/loadavg").read_text().split()[3].split("/")[1]) + SPARE_TASKS
    return {
        # The one value that also stops dumps to a pipe, such as systemd-coredump.
        "RLIMIT_CORE": 1,
        "RLIMIT_FSIZE": MAX_FILE_BYTES if profile.may_write else profile.scratch_mib << 20,
        "RLIMIT_MEMLOCK": 0,
        "RLIMIT_NICE": 0,
        "RLIMIT_NOFILE": OPEN_FILES,
        "RLIMIT_NPROC": tasks,
        "RLIMIT_SIGPENDING": 4096,
    }


def writable_in(folder: SandboxFolder, profile: Profile) -> str:
    """The one folder that a run may write in, or ""."""
    return str(folder.scratch) if profile.is_tool else str(folder.work) * profile.may_write


def plan_of(
    host: Host, profile: Profile, folder: SandboxFolder, uid: int | None
) -> dict[str, object]:
    interpreter = host.interpreter
    own = (str(folder.environment), str(folder.work))
    readable = (*SYSTEM_FILES, *interpreter.files, *folder.linked, *profile.readable, *own)
    hidden = (*host.private, *interpreter.site_folders, *profile.hidden)
    required = (interpreter.executable, interpreter.standard_library, *folder.linked)
    return {
        "namespaces": host.namespaces,
        "landlock": host.landlock_version > 0,
        "root": str(folder.root),
        "work": str(folder.work),
        "python": str(folder.python),
        "readable": [path for path in readable if os.path.exists(path)],
        "writable": [os.devnull, *filter(None, [writable_in(folder, profile)])],
        "hidden": [os.path.realpath(path) for path in hidden if os.path.exists(path)],
        "required": [*required, *own],
        "uid": uid,
        "limits": shared_limits(profile, uid),
        "pivot_root_call": syscalls.number_of("pivot_root"),
        "probe_only": False,
    }


def start_entry(
    host: Host, profile: Profile, folder: SandboxFolder, plan: dict[str, object]
) -> tuple[subprocess.Popen[bytes], socket.socket]:
    control, far_end = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    # Python builds sys.stdin and sys.stdout at start-up, so these are of the kinds that runs get.
    with far_end, open(sealed_input(b""), "rb") as no_input:
        try:
            control.send(marshal.dumps(plan, protocol.MARSHAL_VERSION))
            process = subprocess.Popen(
                [host.interpreter.executable, "-I", "-S", "-c", ENTER, folder.libraries],
                stdin=subprocess.PIPE if profile.piped_input else no_input,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd="/",
                env=environment_of(folder, profile)
                | {protocol.CONTROL_VARIABLE: str(far_end.fileno())},
                pass_fds=[far_end.fileno()],
                # No terminal to type into, and Ctrl-C there does not look like a crash of the run.
                start_new_session=True,
            )
        except OSError:
            control.close()
            raise
    if process.stdin:
        process.stdin.close()
    return process, control
