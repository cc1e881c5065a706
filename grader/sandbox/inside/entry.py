"""A sandbox's first process: sets up what all its runs share, then becomes the warm interpreter."""

from __future__ import annotations

import marshal
import os
import resource
import signal
import sys
from types import SimpleNamespace

from . import kernel, landlock, namespaces, protocol

# The kernel leaves room for the stack at exec, so this must exceed every later memory limit.
STACK_ROOM_BYTES = 64 << 30
CONTROL_FD = 3


def main() -> None:
    control = take_control()
    plan = SimpleNamespace(**marshal.loads(os.read(control, protocol.PACKET_BYTES)))
    os.umask(0o022)
    offer_to_oom_killer()
    if plan.namespaces:
        enter_namespaces(plan, control)
    if plan.probe_only:
        return
    kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
    if plan.landlock:
        prepare_landlock(plan)
    if plan.uid is not None:
        give_up_root(plan.uid)
    set_shared_limits(plan.limits)
    reset_signals()
    refuse_unreadable(plan.required)
    os.chdir(plan.work)
    # Otherwise each fork would look up every C function that the warm interpreter had not yet used.
    os.environ["LD_BIND_NOW"] = "1"
    os.execv(plan.python, [plan.python, protocol.SOURCE_NAME])


def take_control() -> int:
    """Moves the control socket to CONTROL_FD, as its first number may be one that runs use."""
    given = int(os.environ[protocol.CONTROL_VARIABLE])
    if given != CONTROL_FD:
        os.dup2(given, CONTROL_FD)
        os.close(given)
    os.environ[protocol.CONTROL_VARIABLE] = str(CONTROL_FD)
    return CONTROL_FD


def offer_to_oom_killer() -> None:
    """If the host does run out of memory, a solution should die rather than the site."""
    try:
        with open("/proc/self/oom_score_adj", "w") as score:
            score.write("1000")
    except OSError:
        pass


def enter_namespaces(plan: SimpleNamespace, control: int) -> None:
    try:
        namespaces.unshare()
        if first_process := os.fork():
            os.close(control)
            status = os.waitstatus_to_exitcode(os.waitpid(first_process, 0)[1])
            os._exit(abs(status))
        namespaces.enter_new_root(
            plan.root, plan.readable, plan.writable, plan.hidden, plan.pivot_root_call
        )
    except OSError as error:
        print(error.strerror, file=sys.stderr)
        sys.exit(protocol.NAMESPACES_REFUSED)


def prepare_landlock(plan: SimpleNamespace) -> None:
    """Applies Landlock at once if there are namespaces, or else leaves a ruleset for each fork.

    The warm interpreter needs /proc, which its forks may see only if it is a private one.
    """
    if plan.namespaces:
        ruleset = landlock.make_ruleset([*plan.readable, "/proc"], plan.writable, plan.hidden)
        kernel.call("syscall", kernel.LANDLOCK_RESTRICT_SELF, ruleset, 0)
    else:
        ruleset = landlock.make_ruleset(plan.readable, plan.writable, plan.hidden)
        os.set_inheritable(ruleset, True)
        os.environ[protocol.CONTROL_VARIABLE] += f",{ruleset}"


def give_up_root(uid: int) -> None:
    try:
        os.setgroups([])
        os.setresgid(uid, uid, uid)
        os.setresuid(uid, uid, uid)
    except OSError:
        sys.exit(
            "solutions never run as root, and this process may not change its user; "
            "start Cairn as an ordinary user"
        )


def set_shared_limits(limits: dict[str, int]) -> None:
    for name, value in limits.items():
        value = within_hard_limit(getattr(resource, name), value)
        resource.setrlimit(getattr(resource, name), (value, value))
    # The hard limit stays: honest programs raise their own stack limit, and memory is watched.
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    room = within_hard_limit(resource.RLIMIT_STACK, STACK_ROOM_BYTES)
    resource.setrlimit(resource.RLIMIT_STACK, (room, hard))


def within_hard_limit(kind: int, value: int) -> int:
    hard = resource.getrlimit(kind)[1]
    return value if hard == resource.RLIM_INFINITY else min(value, hard)


def reset_signals() -> None:
    """Restores every signal's default, since an ignored or blocked one survives exec.

    Runs would otherwise depend on how Cairn was started.
    """
    for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


def refuse_unreadable(paths: list[str]) -> None:
    for path in paths:
        if not os.access(path, os.R_OK):
            sys.exit(
                f"solutions run as an unprivileged user, who cannot read {path}; start Cairn as an "
                "ordinary user, or set CAIRN_PYTHON to a Python that all users can read"
            )
