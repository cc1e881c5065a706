"""The problems that ship with Cairn."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import yaml

LIBRARY = Path(__file__).parent / "library"
# A site is healthy once these can be graded.
STARTERS = ("shell-game", "game-of-stones", "stones")
# Tells a bundled problem's fingerprint from an imported one's.
MARK = "bundled:"


def bundled_slugs() -> list[str]:
    return sorted(path.parent.name for path in LIBRARY.glob("*/problem.yaml"))


@dataclass(frozen=True)
class BundledTrack:
    slug: str
    title: str
    description: str
    problems: list[str]


def bundled_tracks() -> list[BundledTrack]:
    listed = yaml.safe_load((LIBRARY / "tracks.yaml").read_text("utf-8"))
    return [BundledTrack(slug, **fields) for slug, fields in listed.items()]


def fingerprint(slug: str) -> str:
    """A hash of all the files of a bundled problem's package."""
    digest = hashlib.sha256()
    for path in sorted((LIBRARY / slug).rglob("*")):
        # pip compiles every .py file that it installs, solvers included.
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(f"{path.relative_to(LIBRARY)}\0".encode())
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return MARK + digest.hexdigest()
