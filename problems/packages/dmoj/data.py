"""A case's input and answer: from files, loose or in the archive, or from a generator."""

import dataclasses
import tempfile
from pathlib import Path

from problems.definition import (
    GENERATOR_LIMITS,
    STDERR,
    STDOUT,
    Case,
    Invocation,
    ProblemError,
    Recipe,
)
from problems.packages import archives
from problems.packages.config import Config
from problems.packages.dmoj.helpers import helper_in, limits_in
from problems.packages.tree import Tree
from problems.testfiles import new_file


class Data:
    def __init__(self, tree: Tree, config: Config) -> None:
        self.tree, self.own_name = tree, config.place
        self.archive: Tree | None = None
        self.generators: dict[str, Invocation] = {}
        if name := config.text("archive"):
            if (path := tree.find(name)) is None:
                raise ProblemError(f"the archive {name} is not in the package")
            folder = Path(tempfile.mkdtemp(dir=tree.workspace))
            archives.unpack(path, folder)
            self.archive = Tree(folder, folder, tree.workspace, tree.notes)

    def file_names(self) -> list[str]:
        if self.archive is None:
            names = (each.name for each in self.tree.entries(self.tree.root))
            return [name for name in names if name != self.own_name]
        files = (path for path in self.archive.root.rglob("*") if path.is_file())
        packed = map(self.archive.name_of, files)
        return sorted(name for name in packed if not name.startswith((".", "__MACOSX")))

    def file(self, case: Config, key: str, ends_line: bool = True) -> Path | None:
        """The test file that a case names under `key`. A loose file wins over the archive's."""
        if not (name := case.text(key)):
            return None
        tree, path = self.tree, self.tree.find(name)
        if self.archive and (packed := self.archive.find(name)) and not tree.require_inside(name):
            tree, path = self.archive, packed
        if path is None:
            raise ProblemError(f"{case.place}: {name} is not in the package")
        return tree.test_file(path, ends_line=ends_line, is_binary=case.flag("binary_data"))

    def case(self, config: Config, name: str) -> Case:
        given, answer, recipe = self.file(config, "in"), self.file(config, "out"), None
        is_instructed = config.values.get("generator_args") or config.text("generator_in")
        if not config.values.get("generator"):
            if is_instructed and not given:
                raise ProblemError(f"{config.place}: the case needs a generator, and has none")
            if not given:
                self.tree.change("a case that names no in file has an empty one")
        elif given and is_instructed:
            raise ProblemError(
                f"{config.place}: the case has an in file, so it can have no generator_args or "
                "generator_in"
            )
        elif not (given and answer):
            recipe = Recipe(
                self.invocation(config),
                input_from=() if given else (STDOUT,),
                answer_from=() if answer else (STDERR,),
                is_binary=config.flag("binary_data"),
            )
        return Case(
            name=name,
            is_sample=False,
            input=given or new_file(self.tree.workspace),
            answer=answer or new_file(self.tree.workspace),
            recipe=recipe,
        )

    def invocation(self, case: Config) -> Invocation:
        stated = case.values["generator"]
        if (key := repr(stated)) not in self.generators:
            values = stated if isinstance(stated, dict) else {"source": stated}
            options = Config(values, f"{self.own_name}: generator")
            name, program = helper_in(self.tree, options, "the generator", "source", "language")
            limits = limits_in(options, GENERATOR_LIMITS)
            self.generators[key] = Invocation(name, program, words(options, "args"), limits=limits)
            self.tree.change(f"tests were made by the generator {name}")
        return dataclasses.replace(
            self.generators[key],
            arguments=words(case, "generator_args") or self.generators[key].arguments,
            stdin=self.file(case, "generator_in", ends_line=False),
        )


def words(config: Config, key: str) -> tuple[str, ...]:
    """Like Config.texts, but the items of a list keep their surrounding spaces."""
    plain, stated = config.texts(key), config.values.get(key)
    if not isinstance(stated, list):
        return plain
    return tuple(str(each).replace("\0", "").encode(errors="replace").decode() for each in stated)
