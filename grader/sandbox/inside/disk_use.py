"""Measures what a run keeps on the disk, in its writable folder or deleted from it."""

from __future__ import annotations

import os

BLOCK_BYTES = 4096
UNKNOWN = 1 << 62
DELETED = b" (deleted)"


def is_over(folder: str, pids: list[int], max_bytes: int, max_entries: int) -> bool:
    size, entries = in_folder(folder, max_entries)
    size += sum(deleted_but_held(folder, pid, max_bytes) for pid in pids)
    return size > max_bytes or entries > max_entries


def in_folder(folder: str, max_entries: int) -> tuple[int, int]:
    """The bytes and the entries in a folder. Counting stops just past `max_entries`."""
    size, entries, pending = 0, 0, [folder]
    while pending and entries <= max_entries:
        try:
            with os.scandir(pending.pop()) as listed:
                for entry in listed:
                    entries += 1
                    try:
                        size += max(entry.stat(follow_symlinks=False).st_size, BLOCK_BYTES)
                    except FileNotFoundError:
                        continue
                    if entries > max_entries:
                        break
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return UNKNOWN, entries  # A folder made unreadable could hold anything.
    return size, entries


def deleted_but_held(folder: str, pid: int, unknown_bytes: int) -> int:
    """The size of the files that have no name any more, but that a process keeps alive.

    One that is only mapped cannot be asked for its size, and counts as `unknown_bytes`.
    """
    inside, sizes = os.fsencode(folder) + b"/", {}
    try:
        # The first thread may have ended. All share their descriptors and their memory.
        task = f"/proc/{pid}/task/{os.listdir(f'/proc/{pid}/task')[-1]}"
        with open(f"{task}/maps", "rb") as maps:
            for line in maps:
                if inside in line and line.rstrip().endswith(DELETED):
                    sizes[int(line.split()[4])] = unknown_bytes
        descriptors = os.listdir(f"{task}/fd")
    except (OSError, IndexError):
        return 0
    for name in descriptors:
        try:
            details = os.stat(path := f"{task}/fd/{name}")
            if details.st_nlink == 0 and os.readlink(os.fsencode(path)).startswith(inside):
                sizes[details.st_ino] = details.st_size
        except (FileNotFoundError, PermissionError, ProcessLookupError):
            continue
        except OSError:
            return UNKNOWN
    return sum(sizes.values())
