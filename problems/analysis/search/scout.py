"""Picks out, from thousands of small inputs, the few on which a solution seems to go wrong.

The solution and the reference each run a whole pack of inputs in one process. Inputs that take
either down a new branch become the parents of later ones. A suspect proves nothing until it has
been run as a test is.
"""

import functools
import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TypeVar

from grader.languages.catalog import PYTHON
from grader.languages.runnable import Runnable
from grader.tasks import CustomChecker, Program
from grader.tracing.packs import MAX_INPUT_BYTES, Packed, run_packed
from problems.analysis.search.constants import numbers_in, words_in
from problems.build import builder
from problems.build.checkers import checker_of
from problems.build.inspector import Inspector

Item = TypeVar("Item")

PACK_S = 0.4
INPUTS_A_ROUND = 600
MAX_PARENTS, MAX_PARENT_BYTES, MAX_NUMBERS = 60, 1500, 600
MAX_SUSPECTS = 80
CRASHES, DIFFERS, UNKNOWN = range(3)


@dataclass
class Terrain:
    """What is known of a problem's reference. Searches on several solutions can share it."""

    inspector: Inspector
    # They are public. No hidden test may be a parent, as its children would give it away.
    samples: Sequence[Path] = ()
    # For a generator. It is far from the seeds with which an author makes tests.
    first_seed: int = 1_718_281_828
    answers: dict[bytes, Packed] = field(default_factory=dict)
    features: set[int] = field(default_factory=set)
    parents: list[Path] = field(default_factory=list)
    numbers: set[int] = field(default_factory=set)
    # The inputs of each stage of the spec or the generator, once made.
    stages: dict[int, list[Path]] = field(default_factory=dict)

    @functools.cached_property
    def reference(self) -> Program:
        return builder.choose_reference(self.inspector.definition, self.inspector.slot).program


def from_both_ends(files: list[Path]) -> list[Path]:
    """The shortest, the longest, and so on. Slow programs get few tries, which should differ."""
    by_size = sorted(files, key=lambda file: file.stat().st_size)
    return [by_size.pop(-1 if turn % 2 else 0) for turn in range(len(files))]


class Scout:
    def __init__(self, terrain: Terrain, program: Program, solution: Runnable) -> None:
        self.terrain, self.program, self.solution = terrain, program, solution
        self.inspector = inspector = terrain.inspector
        self.definition = definition = inspector.definition
        self.checker = checker_of(definition, definition.cases[-1])
        self.may_pack = definition.kind.compares_output and not definition.must_write
        sources = f"{program.source}\n{terrain.reference.source}"
        self.mentioned, self.words = numbers_in(sources), words_in(sources)
        self.numbers: set[int] = set()
        self.features: set[int] = set()
        self.parents: list[Path] = []
        self.seen: set[bytes] = set()
        self.random = Random(0)
        # The digests of the inputs that both programs have agreed on.
        self.cleared: set[str] = set()

    def new_inputs(self, seed: int) -> list[Path]:
        spec, terrain = self.inspector.spec, self.terrain
        assert spec
        # A spec cannot read a call, and an interactor's input is a secret even in a sample.
        is_readable = self.definition.kind.reads_input and not spec.makes_calls
        samples = [each for each in terrain.samples if is_readable]
        parents = [x for x in samples if x.stat().st_size <= MAX_PARENT_BYTES]
        parents += self.some(list(dict.fromkeys(terrain.parents + self.parents)), MAX_PARENTS)
        numbers = self.some(sorted(self.mentioned), MAX_NUMBERS)
        # Compared numbers are many, and would crowd out the others in every round.
        numbers += self.some(sorted(terrain.numbers | self.numbers), MAX_NUMBERS * (seed % 2))
        made = spec.vary(seed, INPUTS_A_ROUND, parents, numbers, self.words)
        return [each.file for each in made]

    def some(self, items: list[Item], most: int) -> list[Item]:
        return self.random.sample(items, min(len(items), most))

    def suspects_among(self, files: list[Path]) -> list[Path]:
        """The likeliest first. Inputs that could not be run in a pack are suspects too."""
        inputs = {file.read_bytes(): file for file in files}
        inputs = {text: file for text, file in inputs.items() if text not in self.seen}
        self.seen.update(inputs)
        terrain = self.terrain
        unanswered = {text: file for text, file in inputs.items() if text not in terrain.answers}
        terrain.answers |= self.run(
            terrain.reference, self.inspector.reference, unanswered, terrain
        )
        own = self.run(self.program, self.solution, inputs, self)
        ranked = []
        for text, file in inputs.items():
            if (rank := self.suspicion(own.get(text), terrain.answers.get(text))) is None:
                self.cleared.add(hashlib.sha256(text).hexdigest())
            else:
                # With many right answers most outputs differ, and new behaviour tells more.
                is_usual = rank == DIFFERS and isinstance(self.checker, CustomChecker)
                ranked.append((rank, is_usual and not own[text].features, len(text), file))
        sure = [each[-1] for each in sorted(ranked) if each[0] != UNKNOWN]
        rest = self.some([each[-1] for each in ranked if each[0] == UNKNOWN], MAX_SUSPECTS)
        return (sure + from_both_ends(rest))[:MAX_SUSPECTS]

    def suspicion(self, own: Packed | None, right: Packed | None) -> int | None:
        if own and not own.has_finished:
            return CRASHES if right is None or right.has_finished else UNKNOWN
        if not (own and right and right.has_finished and right.output):
            return UNKNOWN
        if own.output == right.output:
            return None
        if isinstance(self.checker, CustomChecker):
            return DIFFERS
        is_equal = self.checker.accepts(io.BytesIO(own.output), io.BytesIO(right.output))
        return None if is_equal else DIFFERS

    def run(
        self, program: Program, ready: Runnable, inputs: dict[bytes, Path], notes: "Terrain | Scout"
    ) -> dict[bytes, Packed]:
        texts = [each for each in inputs if len(each) <= MAX_INPUT_BYTES]
        if not (texts and self.may_pack and program.language == PYTHON.key):
            return {}
        setup, memory_mib = self.definition.setup, self.definition.memory_limit_mib
        ready = ready.with_data(self.inspector.public_files)
        pack = run_packed(self.inspector.slot, ready, setup, texts, PACK_S, memory_mib)
        notes.numbers.update(pack.numbers)
        results = dict(zip(texts, pack.cases, strict=False))
        for text, case in results.items():
            if not case.features <= notes.features and len(text) <= MAX_PARENT_BYTES:
                notes.features |= case.features
                notes.parents.append(inputs[text])
        return results
