"""Makes a package's problem ready to be stored, and finds what would make it grade wrongly."""

import dataclasses
import json
from pathlib import Path

from django.utils.text import slugify

from grader.slot import Slot
from problems.addresses import MAX_SLUG_CHARACTERS
from problems.build import builder
from problems.build.findings import Finding
from problems.build.verify import Verification, verify
from problems.definition import (
    Asset,
    Case,
    Definition,
    OnProgress,
    ProblemError,
    Solver,
    Tool,
)
from problems.fingerprints import content_of
from problems.packages.limits import MAX_TESTS
from problems.statements import pdfs
from problems.statements.pictures import pictures_missing_from
from problems.testfiles import new_file


def slug_of(name: str) -> str:
    slug = slugify(name.replace(".", "-"))
    if not 0 < len(slug) <= MAX_SLUG_CHARACTERS:
        raise ProblemError(
            f"its name gives no address; rename it, with 1 to {MAX_SLUG_CHARACTERS} Latin letters "
            "or digits"
        )
    return slug


def refuse_what_does_not_fit(definition: Definition) -> None:
    named: tuple[Case | Solver | Tool | Asset, ...] = (
        *definition.cases,
        *definition.solvers,
        *definition.tools,
        *definition.assets,
    )
    max_characters = {
        "the title": (200, [definition.title, *(each.title for each in definition.translations)]),
        "the licence": (100, [definition.licence]),
        "a language's code": (20, [definition.language]),
        "a keyword": (100, definition.tags),
        "a group's name": (100, [group.name for group in definition.groups]),
        "a verdict's folder": (100, [solver.label for solver in definition.solvers]),
        "a file's name": (500, [each.name for each in named]),
    }
    for part, (most, texts) in max_characters.items():
        if any(len(text) > most for text in texts):
            raise ProblemError(f"{part} is longer than {most} characters")
    if len(definition.cases) > MAX_TESTS:
        raise ProblemError(f"the package has more than {MAX_TESTS} tests")
    # PostgreSQL can store neither a NUL nor a lone surrogate.
    text = json.dumps(content_of(definition), ensure_ascii=False).replace("\\\\", "")
    if "\\u0000" in text or text.encode(errors="replace").decode() != text:
        raise ProblemError("one of its texts or names holds a NUL, or is not Unicode")


def admit(
    definition: Definition, slot: Slot, workspace: Path, on_progress: OnProgress
) -> tuple[Definition, Verification]:
    """Builds and briefly verifies a package's problem. Returns it with the findings."""
    found = verify(
        dataclasses.replace(definition, omissions=()), slot, workspace, on_progress, is_brief=True
    )
    # A test that is at fault is better mended in a draft than refused.
    built = found.built or builder.complete(definition, slot, workspace)
    findings = tuple(
        Finding(each.is_error and not each.is_harmless, each.text) for each in found.findings
    )
    built = dataclasses.replace(built, omissions=definition.omissions)
    built = with_pictures(built, slot, workspace)
    findings += tuple(Finding(False, text) for text in pictures_missing_from(built))
    return built, Verification(findings, found.rows, built, tests=found.tests)


def with_pictures(definition: Definition, slot: Slot, workspace: Path) -> Definition:
    """Converts the PDFs that a LaTeX statement uses as pictures to PNG, which browsers can show."""
    assets, omissions = [], list(definition.omissions)
    for asset in definition.assets:
        with asset.file.open("rb") as file:
            is_pdf = file.read(5) == b"%PDF-"
        try:
            if is_pdf and asset.name.endswith(".png") and not asset.name.startswith("attachments/"):
                pdfs.picture_of(slot, asset.file, picture := new_file(workspace))
                asset = Asset(asset.name, picture)
            assets.append(asset)
        except ProblemError as error:
            omissions.append(f"the picture {asset.file.name} is skipped: {error}")
    return dataclasses.replace(definition, assets=tuple(assets), omissions=tuple(omissions))
