"""Runs a command as if on a host that lacks something, by having the kernel refuse it.

python hosts.py namespaces,landlock COMMAND...
"""

import errno
import os
import sys

import pyseccomp

REFUSALS = {
    # As default Docker does.
    "namespaces": (errno.EPERM, ["unshare", "mount", "setns"]),
    "landlock": (errno.ENOSYS, [444, 445, 446]),
    # As for root with every capability dropped.
    "setuid": (errno.EPERM, ["setuid", "setresuid", "setresgid", "setgroups"]),
}


def without(*features):
    return [sys.executable, __file__, ",".join(features)]


def take_away(features):
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for feature in features:
        number, calls = REFUSALS[feature]
        for call in calls:
            rules.add_rule(pyseccomp.ERRNO(number), call)
    rules.load()


if __name__ == "__main__":
    take_away(sys.argv[1].split(","))
    os.execvp(sys.argv[2], sys.argv[2:])
