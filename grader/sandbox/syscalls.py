"""The seccomp rules. A refused call fails with EPERM, so a program gets an ordinary error.

Loading a long filter takes as long as a small test. So the warm interpreter loads the allow-list
once, with the few calls added that it needs itself, and each fork loads a short filter that takes
those away again.
"""

import errno
import functools
import importlib
import os
from types import ModuleType
from typing import Any

from grader.sandbox.errors import CannotSandbox
from grader.sandbox.inside import kernel, protocol
from grader.sandbox.streams import memory_file

# (argument's position, mask, value): holds when argument & mask == value.
Condition = tuple[int, int, int]
Rule = tuple[str, tuple[Condition, ...]]

INT = 0xFFFF_FFFF
CLONE_THREAD = 0x0001_0000
# CLONE_PIDFD, CLONE_PTRACE, CLONE_PARENT and every CLONE_NEW* flag.
CLONE_BEYOND_A_CHILD = 0x7E02_B080
# The thread must share our descriptors, or each would bring a new allowance of buffers.
CLONE_FILES = 0x0000_0400
MAP_SHARED, MAP_ANONYMOUS, MAP_HUGETLB = 0x1, 0x20, 0x4_0000
AF_UNIX, SOCK_STREAM, SOCK_TYPE_MASK = 1, 1, 0xF
PR_SET_NAME = 15


def always(names: str) -> list[Rule]:
    return [(name, ()) for name in names.split()]


def when(names: str, position: int, *values: int) -> list[Rule]:
    return [(name, ((position, INT, value),)) for name in names.split() for value in values]


def opening(name: str, position: int) -> list[Rule]:
    """Rules that allow opening a file, except read-only with O_TRUNC.

    That empties the file too, which older versions of Landlock miss.
    """
    return [
        (name, ((position, os.O_TRUNC, 0),)),
        (name, ((position, os.O_ACCMODE, os.O_WRONLY),)),
        (name, ((position, os.O_ACCMODE, os.O_RDWR),)),
    ]


EVERY_PROGRAM: list[Rule] = [
    # Descriptors that it already holds.
    *always("read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek"),
    *always("close dup dup2 dup3 sendfile fsync fdatasync fadvise64"),
    # Not CLOSE_RANGE_UNSHARE, which gives a thread descriptors of its own.
    *when("close_range", 2, 0, 4),
    # Looking at files. Which ones it can open is up to Landlock and the private root.
    *opening("open", 1),
    *opening("openat", 2),
    *always("stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat"),
    *always("getdents getdents64 getcwd chdir fchdir umask"),
    # F_DUPFD to F_SETFL, F_DUPFD_CLOEXEC and F_GETPIPE_SZ. Not F_SETOWN, which signals other
    # processes; not locks or leases, which other runs would see; not F_SETPIPE_SZ, which is memory.
    *when("fcntl", 1, 0, 1, 2, 3, 4, 1030, 1032),
    # TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX and FIOCLEX.
    *when("ioctl", 1, 0x5401, 0x802C_542A, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451),
    # Memory that shows as resident. Shared anonymous pages outlive their mapping, uncounted.
    ("mmap", ((3, MAP_SHARED | MAP_HUGETLB, 0),)),
    ("mmap", ((3, MAP_ANONYMOUS, 0),)),
    *always("brk munmap mremap mprotect msync membarrier"),
    # Hints on access and huge pages, and MADV_DONTNEED and MADV_FREE. Not MADV_PAGEOUT.
    *when("madvise", 2, 0, 1, 2, 3, 4, 8, 14, 15),
    # Threads.
    (
        "clone",
        ((0, CLONE_THREAD | CLONE_FILES | CLONE_BEYOND_A_CHILD, CLONE_THREAD | CLONE_FILES),),
    ),
    *always("futex set_robust_list set_tid_address rseq arch_prctl sched_yield exit exit_group"),
    # Signals and timers, aimed at itself only.
    *always("kill tkill tgkill"),  # Narrowed in each fork, which is when its own id is known.
    *always("rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend"),
    *always("rt_sigtimedwait sigaltstack pause restart_syscall alarm setitimer getitimer"),
    *always("timer_create timer_settime timer_gettime timer_getoverrun timer_delete"),
    # Clocks and waiting.
    *always("clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep"),
    *always("poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait"),
    # Talking to itself, as asyncio does. A stream pair cannot be aimed at any address, and without
    # sendmsg no descriptors can be parked in one.
    ("socketpair", ((0, INT, AF_UNIX), (1, SOCK_TYPE_MASK, SOCK_STREAM))),
    *always("pipe pipe2 eventfd2 sendto recvfrom recvmsg shutdown"),
    *always("getsockname getpeername getsockopt"),
    # Facts about itself and the machine.
    *always("getpid gettid getppid getpgrp getuid geteuid getgid getegid getresuid getresgid"),
    *always("getgroups getrusage getrandom getcpu uname sysinfo sched_getaffinity"),
    # Its own limits and scheduling, which it cannot raise past the hard limits.
    *always("getrlimit setrlimit"),
    *when("prlimit64 sched_setaffinity", 0, 0),
    *[(name, ((0, INT, os.PRIO_PROCESS), (1, INT, 0))) for name in ("getpriority", "setpriority")],
]

WARM_INTERPRETER: list[Rule] = [
    ("clone", ((0, CLONE_THREAD | CLONE_BEYOND_A_CHILD, 0),)),
    # Where glibc uses clone, musl uses fork.
    *always("fork execve wait4 prctl setpgid getpgid landlock_restrict_self sendmsg"),
]

# Child processes, which cannot leave the process group by which they are counted and killed.
TOOLS: list[Rule] = always("vfork waitid")
# Plain files and folders, for the one writable folder. No links, nor modes, which Landlock ignores.
WRITERS: list[Rule] = always(
    "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate"
)
# shutil.copy sets modes and sqlite3 takes locks (F_SETLK, F_SETLKW). A run is alone in its folder,
# so these can seem to succeed and do nothing.
PRETENDED: list[Rule] = [*always("chmod fchmod fchmodat flock"), *when("fcntl", 1, 6, 7)]

# Their flags are behind a pointer, which seccomp cannot follow. ENOSYS makes libc use the old call.
UNINSPECTABLE = ("clone3", "openat2")


@functools.cache
def libseccomp() -> ModuleType:
    try:
        return importlib.import_module("pyseccomp")
    except (ImportError, OSError, RuntimeError) as error:
        raise CannotSandbox(
            "libseccomp is missing; install it (libseccomp2 on Debian and Ubuntu)"
        ) from error


def number_of(name: str) -> int:
    """A system call's number, which is negative if this architecture has no such call."""
    if name == "landlock_restrict_self":
        return kernel.LANDLOCK_RESTRICT_SELF  # Newer than some libseccomp still in use.
    seccomp = libseccomp()
    try:
        return int(seccomp.resolve_syscall(seccomp.Arch.NATIVE, name))
    except (OSError, ValueError):
        return -1


@functools.cache
def allow_list(is_tool: bool, may_write: bool) -> bytes:
    """The filter of the warm interpreter, which every fork inherits."""
    seccomp = libseccomp()
    rules = new_filter(seccomp.ERRNO(errno.EPERM))
    allowed = EVERY_PROGRAM + WARM_INTERPRETER + TOOLS * is_tool + WRITERS * (is_tool or may_write)
    for action, listed in ((seccomp.ALLOW, allowed), (seccomp.ERRNO(0), PRETENDED * may_write)):
        for name, conditions in listed:
            checks = [seccomp.Arg(at, seccomp.MASKED_EQ, *check) for at, *check in conditions]
            add_rule(rules, action, name, *checks)
    for name in UNINSPECTABLE:
        add_rule(rules, seccomp.ERRNO(errno.ENOSYS), name)
    return export(rules)


@functools.cache
def narrowing(*, is_tool: bool, will_exec: bool, names_threads: bool = False) -> bytes:
    """The filter that each fork adds."""
    seccomp = libseccomp()
    rules = new_filter(seccomp.ALLOW)
    refuse = functools.partial(add_rule, rules, seccomp.ERRNO(errno.EPERM))
    # With these, a run could undo its parent-death signal, or leave the group by which it is
    # killed.
    for name in ("setpgid", "getpgid", "landlock_restrict_self"):
        refuse(name)
    # A runtime's helper threads are known by the names that it gives them.
    refuse("prctl", *[seccomp.Arg(0, seccomp.NE, PR_SET_NAME)] * names_threads)
    refuse("sendmsg")
    for name in ("kill", "tkill", "tgkill"):
        refuse(name, seccomp.Arg(0, seccomp.NE, protocol.OWN_PID_MARK))
    if not is_tool:
        refuse("clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, 0))
        refuse("fork")
    # An exec from a thread would shed the parent-death signal. Only the one that starts a compiled
    # program passes: it has a key in two unused arguments, which is gone with the old memory.
    if not will_exec:
        refuse("execve")
    elif not is_tool:
        for position, mark in enumerate(protocol.EXEC_KEY_MARKS, start=3):
            refuse("execve", seccomp.Arg(position, seccomp.NE, mark))
    return export(rules)


def new_filter(default_action: int) -> Any:
    rules = libseccomp().SyscallFilter(default_action)
    # A call through another architecture's table has other numbers, so no rule would fit it.
    rules.set_attr(libseccomp().Attr.ACT_BADARCH, libseccomp().KILL_PROCESS)
    return rules


def add_rule(rules: Any, action: int, name: str, *checks: object) -> None:
    if (number := number_of(name)) >= 0:
        rules.add_rule(action, number, *checks)


def export(rules: Any) -> bytes:
    with memory_file() as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()
