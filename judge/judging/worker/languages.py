"""Which languages a worker offers, by their self-tests."""

import logging
import threading

from grader.grade import self_test
from grader.languages.catalog import CPP, LANGUAGES, PYPY, PYTHON, C
from grader.languages.toolchains import WARM_PYTHON, NotInstalled
from grader.sandbox.errors import SandboxError
from grader.slot import Slot

logger = logging.getLogger(__name__)

# Their self-tests are quick. Java's alone takes seconds, until its program is in the cache.
TESTED_AT_ONCE = (PYPY.key, C.key, CPP.key)


class Languages:
    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        # By key, each one's interpreter or compiler. One that is installed is offered while its
        # self-test runs, so that a restart refuses no submission.
        self.offered = {PYTHON.key: self_test(slot, PYTHON.key).description}
        # Only jobs in these are taken. Other threads read it, which is safe of a list.
        self.tested = [PYTHON.key]
        for key in [key for key in LANGUAGES if key != PYTHON.key]:
            try:
                self.offered[key] = slot.toolchain(key).description
            except NotInstalled:
                continue
            except SandboxError as error:
                logger.warning("%s", error)
                continue
            if key in TESTED_AT_ONCE:
                self.test(slot, key)
        # The others' sandboxes would cost memory, and may never be needed.
        slot.close(keep=WARM_PYTHON)

    def test_the_rest(self, stopping: threading.Event) -> None:
        """For a thread of its own, while the worker grades."""
        with Slot(self.slot.host, self.slot.cache.folder) as slot:
            slot.toolchains = self.slot.toolchains.copy()
            for key in self.offered:
                if key not in self.tested and not stopping.is_set():
                    self.test(slot, key)

    def test(self, slot: Slot, key: str) -> None:
        try:
            self_test(slot, key)
            self.tested.append(key)
        except SandboxError as error:
            logger.warning("%s", error)
            self.offered = {each: text for each, text in self.offered.items() if each != key}
