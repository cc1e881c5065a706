"""One core's worth of sandboxes, started when first needed and replaced when they fail."""

import dataclasses
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from grader.languages.cache import ProgramCache
from grader.languages.catalog import LANGUAGES
from grader.languages.runnable import Files, Runnable
from grader.languages.toolchains import Toolchain, find_toolchain
from grader.sandbox.errors import CannotSandbox, SandboxError
from grader.sandbox.launch import Host
from grader.sandbox.libraries import Library
from grader.sandbox.process import Sandbox
from grader.sandbox.profile import Profile
from grader.tasks import Program

ATTEMPTS = 3
# Each set of preloaded libraries has a sandbox of its own, and each sandbox takes memory.
MAX_SANDBOXES = 12
Result = TypeVar("Result")


class Steps(Protocol):
    """Keeps the results of a job's steps. See steps.py."""

    def take(
        self, function: Callable[..., Result], given: tuple[Any, ...], named: dict[str, Any]
    ) -> Result:
        """What the function gives for the slot and these arguments, now or when it first ran."""

    def clocks(self) -> tuple[float, float]:
        """The CPU seconds and wall seconds that the steps so far took when they first ran."""


class Slot:
    def __init__(self, host: Host, cache_folder: Path | None = None) -> None:
        self.host = host
        self.cache = ProgramCache(cache_folder)
        self.sandboxes: dict[Profile, Sandbox] = {}
        self.placed: dict[Profile, Files] = {}
        self.toolchains: dict[str, Toolchain] = {}
        # The rulings of slow checkers, so that they are not asked the same thing twice.
        self.rulings: dict[object, object] = {}
        # The most recently used checkers, ready to run.
        self.prepared: dict[Program, Runnable] = {}
        # Results of tests that ran together with an earlier one. See kinds/test_files.py.
        self.judged_ahead: Any = None
        # For how long its programs have slept, in all.
        self.slept_s = 0.0
        self.closed_cpu_s = 0.0
        # Told of the modules that a program imports and that no library here has. It may raise.
        self.on_lacking: Callable[[set[str]], None] = lambda modules: None
        self.steps: Steps | None = None

    def clocks(self) -> tuple[float, float]:
        """The CPU seconds of this thread and of all the slot's runs, and the wall clock."""
        runs_s = self.closed_cpu_s + sum(each.cpu_s for each in self.sandboxes.values())
        return time.thread_time() + runs_s, time.monotonic()

    def set_libraries(self, libraries: tuple[Library, ...]) -> None:
        if libraries != self.host.libraries:
            self.close()
            self.host = dataclasses.replace(self.host, libraries=libraries)
            self.toolchains.clear()
            self.prepared.clear()

    def toolchain(self, language: str) -> Toolchain:
        if language not in self.toolchains:
            self.toolchains[language] = find_toolchain(LANGUAGES[language], self.host)
        return self.toolchains[language]

    def use(self, profile: Profile, files: Files, action: Callable[[Sandbox], Result]) -> Result:
        """Calls `action` with a sandbox whose working folder holds just these files.

        If the sandbox fails, it is replaced and `action` is called again.
        """
        for _ in range(ATTEMPTS):
            try:
                result = action(sandbox := self.sandbox_with(profile, files))
                if profile.may_write:
                    sandbox.folder.clear()
                return result
            except CannotSandbox:
                raise
            except (SandboxError, OSError) as error:
                self.discard(profile)
                failure = error
            except BaseException:
                # An interrupted run may still be going, and its reply would pass for the next's.
                self.discard(profile)
                raise
        raise SandboxError(str(failure)) from failure

    def sandbox_with(self, profile: Profile, files: Files) -> Sandbox:
        if profile in self.sandboxes and not self.sandboxes[profile].is_alive():
            self.discard(profile)
        if profile not in self.sandboxes:
            if len(self.sandboxes) >= MAX_SANDBOXES:
                self.discard(next(iter(self.sandboxes)))
            self.sandboxes[profile] = Sandbox(self.host, profile)
        # The last to be used comes last.
        sandbox = self.sandboxes[profile] = self.sandboxes.pop(profile)
        if profile.is_tool or profile.may_write or self.placed.get(profile) != files:
            sandbox.folder.place(files)
            self.placed[profile] = files
        if profile.may_write:
            sandbox.folder.hand_over()
        return sandbox

    def discard(self, profile: Profile) -> None:
        self.placed.pop(profile, None)
        if sandbox := self.sandboxes.pop(profile, None):
            self.closed_cpu_s += sandbox.cpu_s
            sandbox.close()

    def close(self, keep: Profile | None = None) -> None:
        for profile in self.sandboxes.keys() - {keep}:
            self.discard(profile)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()
