"""The system calls that Python's standard library lacks."""

import ctypes
import os
import struct

libc = ctypes.CDLL(None, use_errno=True)

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
SECCOMP_MODE_FILTER = 2
SIGKILL = 9

# These three have the same number on every architecture.
LANDLOCK_CREATE_RULESET = 444
LANDLOCK_ADD_RULE = 445
LANDLOCK_RESTRICT_SELF = 446


def call(name: str, *arguments: object) -> int:
    """Calls a libc function that returns -1 on failure. Integers go as whole machine words."""
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(libc, name)(*words)
    if result == -1:
        raise failure(name)
    return result


def failure(name: str) -> OSError:
    number = ctypes.get_errno()
    return OSError(number, f"{name}: {os.strerror(number)}")


def prctl(option: int, value: int) -> None:
    call("prctl", option, value, 0, 0, 0)


def filter_program(instructions: ctypes.Array[ctypes.c_char]) -> bytes:
    """A struct sock_fprog, valid for as long as the instructions are kept."""
    return struct.pack("HP", len(instructions) // 8, ctypes.addressof(instructions))


def load_filter(seccomp_filter: bytes) -> None:
    instructions = ctypes.create_string_buffer(seccomp_filter, len(seccomp_filter))
    call("prctl", PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filter_program(instructions), 0, 0)


def set_default_thread_stack(size_bytes: int) -> None:
    attributes = ctypes.create_string_buffer(256)
    call("pthread_attr_init", attributes)
    call("pthread_attr_setstacksize", attributes, size_bytes)
    call("pthread_setattr_default_np", attributes)


def string_array(strings: list[str]) -> object:
    return (ctypes.c_char_p * (len(strings) + 1))(*map(os.fsencode, strings))
