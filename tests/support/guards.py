"""How to take each guard out of a copy of the engine. The engine itself has no such switch."""

GUARDS = {
    "landlock": [("sandbox/launch.py", "host.landlock_version > 0", "False")],
    "seccomp": [
        ("sandbox/syscalls.py", "rules.add_rule(action, number, *checks)", "pass"),
        (
            "sandbox/syscalls.py",
            "new_filter(seccomp.ERRNO(errno.EPERM))",
            "new_filter(seccomp.ALLOW)",
        ),
    ],
    "rlimits": [("sandbox/inside/entry.py", "in limits.items():", "in ():")],
    "scrubbing": [
        ("sandbox/launch.py", 'return {\n        "PATH"', 'return {**os.environ, "PATH"')
    ],
    "undumpable": [("sandbox/inside/warm.py", "PR_SET_DUMPABLE, 0", "PR_SET_DUMPABLE, 1")],
    "closing": [("sandbox/inside/warm.py", "os.closerange(3, protocol.REPORT_FD)", "pass")],
    "seals": [("sandbox/streams.py", "fcntl.fcntl(copy, F_ADD_SEALS, SEAL_EVERYTHING)", "pass")],
    "report-check": [
        ("runner.py", "isinstance(kind, type) and issubclass(kind, BaseException)", "True")
    ],
    "exit-status": [("runner.py", "if outcome.exit_code != 0:", "if False:")],
    "output-cap": [("runner.py", "limits.output_mib << 20", "1 << 30")],
    "memory-watch": [("sandbox/inside/watchdog.py", "memory_kib > memory_limit_kib", "False")],
    "page-table-count": [("sandbox/inside/watchdog.py", ', b"VmPTE"', "")],
    "thread-search": [
        ("sandbox/inside/watchdog.py", 'b"VmRSS" not in status', "False"),
        ("sandbox/inside/watchdog.py", "blind_ticks > BLIND_TICKS_ALLOWED", "False"),
    ],
    "task-watch": [("sandbox/inside/watchdog.py", "tasks > self.task_limit", "False")],
    "cpu-watch": [("sandbox/inside/watchdog.py", "cpu_s > cpu_limit_s", "False")],
    "wall-watch": [("sandbox/inside/watchdog.py", "wall_s > wall_limit_s and", "False and")],
    "scratch-watch": [
        (
            "sandbox/inside/watchdog.py",
            "elif self.writable and disk_use",
            "elif False and disk_use",
        ),
        ("sandbox/inside/watchdog.py", "elif self.writable and not", "elif False and not"),
    ],
    "deleted-count": [("sandbox/inside/disk_use.py", "for pid in pids)", "for pid in ())")],
    "emptying": [
        ("slot.py", "sandbox.folder.clear()", "pass"),
        ("slot.py", "or profile.may_write or", "or"),
    ],
    "file-size": [("sandbox/inside/warm.py", "if self.limits_files:", "if False:")],
    "group-kill": [
        ("sandbox/inside/watchdog.py", "self.kill(pid)\n            cpu_s +=", "cpu_s +=")
    ],
    "judge-watch": [
        ("sandbox/inside/watchdog.py", "select.select([self.control], [], [], 0)[0]", "False")
    ],
    "death-signal": [
        ("sandbox/inside/lockdown.py", "PR_SET_PDEATHSIG, kernel.SIGKILL", "PR_SET_PDEATHSIG, 0")
    ],
    # One process would then run the program for both tests.
    "fresh-fork": [("compiler.py", "python_file(source)", "python_file(source * 2)")],
}


def edits_without(names):
    return [edit for name in names.split() for edit in GUARDS[name]]
