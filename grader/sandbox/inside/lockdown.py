"""What each fork does to itself before any submitted byte is parsed."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import ctypes
import os
import resource
import struct

from . import kernel, protocol


class Lockdown:
    """The restrictions that a fork applies to itself.

    They are prepared once in the warm interpreter, as each page that a fork touches costs time.
    """

    def __init__(self, seccomp_filter: bytes, ruleset: int | None, execve_call: int) -> None:
        self.ruleset = ruleset
        self.execve_call = execve_call
        self.warm_pid = os.getpid()
        self.stack_hard_limit = resource.getrlimit(resource.RLIMIT_STACK)[1]
        self.address_hard_limit = resource.getrlimit(resource.RLIMIT_AS)[1]
        self.filter = ctypes.create_string_buffer(seccomp_filter, len(seccomp_filter))
        self.constants = memoryview(self.filter).cast("B").cast("I")
        self.pid_places = self.places_of(protocol.OWN_PID_MARK)
        self.key_places = [self.places_of(mark) for mark in protocol.EXEC_KEY_MARKS]
        self.program = kernel.filter_program(self.filter)
        self.prctl = kernel.libc.prctl
        self.syscall = kernel.libc.syscall

    def places_of(self, mark: int) -> list[int]:
        return [index for index, word in enumerate(self.constants) if word == mark]

    def restrict(self) -> None:
        """All that can be done before the run is known."""
        # 1. Die with the warm interpreter, which is what enforces the limits.
        if self.prctl(kernel.PR_SET_PDEATHSIG, kernel.SIGKILL, 0, 0, 0):
            raise kernel.failure("prctl")
        if os.getppid() != self.warm_pid:
            raise OSError("the warm interpreter is gone")
        _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
        # 2. Let the warm interpreter read our memory figures. No other run is alive to do so.
        if self.prctl(kernel.PR_SET_DUMPABLE, 1, 0, 0, 0):
            raise kernel.failure("prctl")
        # 3. Restrict files, unless the warm interpreter is already under the same rules.
        if self.ruleset is not None and self.syscall(
            kernel.LANDLOCK_RESTRICT_SELF, self.ruleset, 0
        ):
            raise kernel.failure("landlock_restrict_self")
        # 4. Give up the calls that only the warm interpreter needs, such as those used above.
        pid = os.getpid()
        for place in self.pid_places:
            self.constants[place] = pid
        if self.prctl(kernel.PR_SET_SECCOMP, kernel.SECCOMP_MODE_FILTER, self.program, 0, 0):
            raise kernel.failure("seccomp")

    def begin(self, streams: list[int], stack_bytes: int, address_bytes: int) -> None:
        # 5. Take this run's streams. The caller closes all others.
        stdin, stdout, stderr, report = streams
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        os.dup2(report, protocol.REPORT_FD)
        # 6. Soft limits only: honest programs raise these two, and real memory is watched.
        if 0 <= self.stack_hard_limit < stack_bytes:
            stack_bytes = self.stack_hard_limit
        resource.setrlimit(resource.RLIMIT_STACK, (stack_bytes, self.stack_hard_limit))
        if not 0 <= self.address_hard_limit < address_bytes:
            resource.setrlimit(resource.RLIMIT_AS, (address_bytes, self.address_hard_limit))

    def make_exec_key(self) -> tuple[int, ...]:
        """Makes a random key and writes it into the filter, which lets execve pass only with it.

        The new program never learns the key.
        """
        key: tuple[int, ...] = struct.unpack("II", os.urandom(8))
        for word, places in zip(key, self.key_places, strict=True):
            for place in places:
                self.constants[place] = word
        return key

    def execute(
        self, path: str, command: list[str], environment: list[str], key: tuple[int, ...]
    ) -> None:
        arguments, variables = kernel.string_array(command), kernel.string_array(environment)
        try:
            kernel.call("syscall", self.execve_call, os.fsencode(path), arguments, variables, *key)
        except OSError as error:
            raise OSError(f"cannot start {command[0]}: {os.strerror(error.errno or 0)}") from None
