"""The problems that ship with Cairn."""

import hashlib
from pathlib import Path

LIBRARY = Path(__file__).parent / "library"
# A site is healthy once these can be graded.
STARTERS = ("shell-game", "game-of-stones", "stones")
# Tells a bundled problem's fingerprint from an imported one's.
MARK = "bundled:"


def bundled_slugs() -> list[str]:
    return sorted(path.parent.name for path in LIBRARY.glob("*/problem.yaml"))


def fingerprint(slug: str) -> str:
    """Changes whenever the package does."""
    digest = hashlib.sha256()
    for path in sorted((LIBRARY / slug).rglob("*")):
        # pip compiles every .py file that it installs, solvers included.
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(f"{path.relative_to(LIBRARY)}\0".encode())
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return MARK + digest.hexdigest()
