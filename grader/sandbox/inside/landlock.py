"""Landlock: the kernel's list of the only files that a run may open."""

import os
import stat
import struct

from . import kernel

EXECUTE = 1 << 0
WRITE_FILE = 1 << 1
READ_FILE = 1 << 2
READ_DIR = 1 << 3
REMOVE_DIR = 1 << 4
REMOVE_FILE = 1 << 5
MAKE_DIR = 1 << 7
MAKE_REG = 1 << 8
REFER = 1 << 13
TRUNCATE = 1 << 14

READ = EXECUTE | READ_FILE | READ_DIR
WRITE = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER | TRUNCATE
RIGHTS_OF_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE

RULE_PATH_BENEATH = 1
ASK_VERSION = 1
TCP_BIND_AND_CONNECT = 0b11
SCOPE_SOCKETS_AND_SIGNALS = 0b11


def abi_version() -> int:
    """The kernel's version of Landlock, or 0 if it has none or has it turned off."""
    try:
        return kernel.call("syscall", kernel.LANDLOCK_CREATE_RULESET, None, 0, ASK_VERSION)
    except OSError:
        return 0


def make_ruleset(readable: list[str], writable: list[str], hidden: list[str]) -> int:
    """Makes a ruleset that allows these paths and denies all else that this kernel can deny.

    Returns its descriptor.
    """
    version = abi_version()
    handled = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1
    attributes = struct.pack(
        "QQQ",
        handled,
        TCP_BIND_AND_CONNECT if version >= 4 else 0,
        SCOPE_SOCKETS_AND_SIGNALS if version >= 6 else 0,
    )
    ruleset = kernel.call("syscall", kernel.LANDLOCK_CREATE_RULESET, attributes, len(attributes), 0)
    for root in {os.path.realpath(path) for path in readable}:
        for path, rights in rules_around(root, hidden):
            allow(ruleset, path, rights & handled)
    for path in writable:
        allow(ruleset, path, WRITE & handled)
    return ruleset


def rules_around(path: str, hidden: list[str]) -> list[tuple[str, int]]:
    """The rules that let a tree be read, except for the hidden trees inside it.

    A rule covers a whole tree, so one that holds a hidden tree is allowed piece by piece.
    """
    if not any(secret.startswith(path + "/") for secret in hidden):
        return [(path, READ)]
    rules = [(path, READ_DIR)]
    for entry in os.scandir(path):
        if entry.path not in hidden and not entry.is_symlink():
            rules += rules_around(entry.path, hidden)
    return rules


def allow(ruleset: int, path: str, rights: int) -> None:
    descriptor = os.open(path, os.O_PATH)
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= RIGHTS_OF_FILES
        rule = struct.pack("=Qi", rights, descriptor)
        kernel.call("syscall", kernel.LANDLOCK_ADD_RULE, ruleset, RULE_PATH_BENEATH, rule, 0)
    finally:
        os.close(descriptor)
