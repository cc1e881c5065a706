"""What advice on a failure needs to know of the problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from grader.feedback.prompts import prompts_in
from grader.languages.catalog import LANGUAGES
from grader.preloads import shown_by
from grader.sandbox.libraries import modules_of
from grader.slot import Slot
from grader.tasks import Prompts
from problems.definition import ACCEPTED, DATA_FILES, Role
from problems.models import Revision


@dataclass(frozen=True)
class PythonSetting:
    """A revision's `mistakes.Setting`. Little advice needs it, so it is read only when asked."""

    revision: Revision
    # Only a worker knows these two.
    importable: Sequence[str] | None = None
    barred: Sequence[str] = ()

    @classmethod
    def on(cls, slot: Slot, revision: Revision, language: str) -> Self:
        profile = slot.toolchain(language).run_profile
        offered = modules_of(shown_by(slot, profile, revision.libraries))
        installed = modules_of(shown_by(slot, profile, None))
        return cls(revision, offered, [each for each in installed if each not in offered])

    @property
    def is_dialogue(self) -> bool:
        return self.revision.is_dialogue

    @cached_property
    def data_files(self) -> list[str]:
        """The names of the data files that everyone may know of."""
        revision = self.revision
        shared = (each.name.removeprefix(DATA_FILES) for each in revision.data_files)
        own = revision.tests.filter(is_sample=True).values_list("files", flat=True).first() or ()
        return list(dict.fromkeys([*filter(None, [revision.input_file]), *shared, *own]))

    @property
    def has_folder(self) -> bool:
        revision = self.revision
        writes = revision.may_write or revision.output_file or revision.must_write
        return bool(writes or self.data_files or revision.tests.exclude(files={}).exists())

    @property
    def judges_printed(self) -> bool:
        return self.revision.judges_printed

    @cached_property
    def files(self) -> list[str]:
        tools = self.revision.tools.filter(role__in=(Role.INCLUDED, Role.LINK))
        return self.data_files + [
            name
            for name, role, language in tools.values_list("name", "role", "language")
            if role == Role.LINK or LANGUAGES[language].is_python
        ]

    @cached_property
    def allows_prompts(self) -> bool:
        if self.revision.prompts != Prompts.OUTPUT:
            return True
        right = self.revision.solvers.filter(label=ACCEPTED).values_list("language", "source")
        return any(LANGUAGES[key].is_python and prompts_in(source) for key, source in right)
