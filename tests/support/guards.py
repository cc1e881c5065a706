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
        ("running.py", "if isinstance(kind, type) and issubclass(kind, BaseException)", "if True")
    ],
    "exit-status": [("running.py", "if outcome.exit_code != 0:", "if False:")],
    "output-cap": [("running.py", "limits.output_mib << 20", "1 << 30")],
    "memory-watch": [("sandbox/inside/watching.py", "memory_kib > memory_limit_kib", "False")],
    "page-table-count": [("sandbox/inside/watching.py", ', b"VmPTE"', "")],
    "thread-search": [
        ("sandbox/inside/watching.py", 'b"VmRSS" not in status', "False"),
        ("sandbox/inside/watching.py", "blind_ticks > BLIND_TICKS_ALLOWED", "False"),
    ],
    "task-watch": [("sandbox/inside/watching.py", "tasks > self.task_limit", "False")],
    "cpu-watch": [("sandbox/inside/watching.py", "cpu_s > cpu_limit_s", "False")],
    "wall-watch": [("sandbox/inside/watching.py", "wall_s > wall_limit_s and", "False and")],
    "scratch-watch": [("sandbox/inside/watching.py", "> self.scratch_bytes", "< 0")],
    "group-kill": [
        ("sandbox/inside/watching.py", "self.kill(pid)\n            cpu_s +=", "cpu_s +=")
    ],
    "judge-watch": [
        ("sandbox/inside/watching.py", "select.select([self.control], [], [], 0)[0]", "False")
    ],
    "death-signal": [
        ("sandbox/inside/lockdown.py", "PR_SET_PDEATHSIG, kernel.SIGKILL", "PR_SET_PDEATHSIG, 0")
    ],
    # One process would then run the program for both tests.
    "fresh-fork": [("compiling.py", "python_file(source)", "python_file(source * 2)")],
}


def edits_without(names):
    return [edit for name in names.split() for edit in GUARDS[name]]
