"""Runs untrusted programs, without root. docs/sandbox.md has the threat model.

A sandbox is a short chain of processes:

    judge                 the caller. Holds answers and credentials, and runs nothing untrusted.
    └─ entry              inside/entry.py, started by exec with a scrubbed environment. Enters the
       │                  namespaces, gives up root, and starts the next.
       └─ warm            inside/warm.py: `python solution.py`, paused in its start-up hook. It gets
          │               descriptors and limits, never data, and enforces the limits.
          └─ run          one fork for each run. Locks itself down (inside/lockdown.py), then lets
                          Python's start-up go on, or execs another program.

The modules here are the judge's side. Those in inside/ are copied into each sandbox.
"""
