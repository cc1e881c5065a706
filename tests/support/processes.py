import time
from pathlib import Path


def wait_until(condition, what, timeout_s=60):
    """The timeout only stops a broken test from hanging; it is no measure of speed."""
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return result


def status_of(pid):
    try:
        lines = Path(f"/proc/{pid}/status").read_text(errors="replace").splitlines()
    except OSError:
        return {}
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}


def is_running(pid):
    return status_of(pid).get("State", "Z")[0] not in "ZX"


def descendants(pid):
    """Each with its depth below `pid`."""
    parents = {
        int(path.name): int(status_of(path.name).get("PPid", 0))
        for path in Path("/proc").glob("[0-9]*")
    }
    found, level, depth = {}, {pid}, 0
    while level := {child for child, parent in parents.items() if parent in level}:
        depth += 1
        found |= dict.fromkeys(level, depth)
    return found
