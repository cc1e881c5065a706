"""Chooses the libraries that a Python program's sandbox shows, and those that it imports ahead."""

import os
from collections.abc import Collection
from dataclasses import replace

from grader.feedback.imports import imports_in, top_of
from grader.sandbox.libraries import Library, allowed_among, modules_of
from grader.sandbox.profile import Profile
from grader.slot import Slot

MAX_PRELOADED, MAX_DEPTH = 8, 3


def with_libraries(
    slot: Slot, profile: Profile, allowed: tuple[str, ...] | None, source: str, is_warm: bool
) -> Profile:
    """The profile for a program that may import only the `allowed` libraries."""
    imported = imports_in(source)
    if lacking := set(map(top_of, imported)) - {*modules_of(slot.host.libraries)}:
        slot.on_lacking(lacking)
    shown = shown_by(slot, profile, allowed)
    if allowed is not None:
        profile = replace(profile, libraries=tuple(each.name for each in shown))
    wanted = {part for name in imported for part in packages_on(name, shown)} if is_warm else ()
    return replace(profile, preload_if_possible=tuple(sorted(wanted)[:MAX_PRELOADED]))


def shown_by(slot: Slot, profile: Profile, allowed: Collection[str] | None) -> list[Library]:
    return allowed_among(allowed_among(slot.host.libraries, profile.libraries), allowed)


def packages_on(name: str, libraries: list[Library]) -> list[str]:
    """The library's module that a dotted name starts with, and its public packages on the way.

    These run before the lock-down, so a solution must not be able to name a script among them.
    """
    top, *rest = name.split(".")
    library = next((each for each in libraries if top in each.modules), None)
    if library is None:
        return []
    found = [top]
    path = next((each for each in library.paths if os.path.basename(each) == top), None)
    for part in rest[: MAX_DEPTH - 1] if path else ():
        path = f"{path}/{part}"
        if part.startswith(("_", "test")) or not os.path.exists(f"{path}/__init__.py"):
            break
        found.append(f"{found[-1]}.{part}")
    return found
