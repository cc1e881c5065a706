"""What differs between two revisions."""

import difflib
from dataclasses import dataclass

from problems import store
from problems.models import Revision, TestCase

SHOWN_TEST_BYTES = 300
SETTINGS = (
    "title",
    "rating",
    "source",
    "licence",
    "time_limit_ms",
    "memory_limit_mib",
    "output_limit_mib",
    "checker_kind",
)


@dataclass(frozen=True)
class Difference:
    part: str
    # As in a unified diff: each starts with "+", "-", " " or "@".
    lines: tuple[str, ...]


def differences(old: Revision, new: Revision) -> list[Difference]:
    before, after = parts_of(old), parts_of(new)
    found = [
        difference(part, before.get(part, ""), after.get(part, ""))
        for part in before | after
        if before.get(part, "") != after.get(part, "")
    ]
    return found + differences_in_tests(old, new)


def difference(part: str, before: str, after: str) -> Difference:
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=2)
    return Difference(part, tuple(lines)[3:])


def parts_of(revision: Revision) -> dict[str, str]:
    settings = [f"{name.replace('_', ' ')}: {getattr(revision, name) or ''}" for name in SETTINGS]
    settings.append(f"checker flags: {' '.join(revision.checker_flags)}")
    settings.append(f"tags: {', '.join(tag.name for tag in revision.tags.all())}")
    parts = {
        "Settings": "\n".join(settings),
        "Statement": revision.statement,
        "Hints": "\n---\n".join(revision.hints),
        "Editorial": revision.editorial,
        "Groups": "\n".join(f"{group.name}: {group.points:g}" for group in revision.scored_groups),
        "Pictures": "\n".join(
            sorted(f"{each} ({each.digest[:8]})" for each in revision.pictures.all())
        ),
    }
    for solver in revision.solvers.all():
        label = "reference" if solver.is_reference else solver.label
        parts[f"Solution {solver.name}"] = f"({label}, {solver.language})\n{solver.source}"
    for tool in revision.tools.all():
        parts[f"The {tool.role}, {tool.name}"] = f"({tool.language})\n{tool.source}"
    return parts


def differences_in_tests(old: Revision, new: Revision) -> list[Difference]:
    before, after = ({test.key: test for test in each.tests.all()} for each in (old, new))
    found = []
    for key, test in (before | after).items():
        if facts_of(before.get(key)) != facts_of(after.get(key)):
            fate = "removed" if key not in after else "changed" if key in before else "added"
            texts = (text_of(each.get(key)) for each in (before, after))
            found.append(difference(f"Test {test.position}, {fate}", *texts))
    kept = [[key for key in each if key in before and key in after] for each in (before, after)]
    if kept[0] != kept[1]:
        orders = ("\n".join(f"test {before[key].position}" for key in keys) for keys in kept)
        found.append(difference("Order of the tests, by their old numbers", *orders))
    return found


def facts_of(test: TestCase | None) -> object:
    return test and (test.name, test.is_sample, test.group, test.input_digest, test.answer_digest)


def text_of(test: TestCase | None) -> str:
    if test is None:
        return ""
    lines = [f"({', '.join(filter(None, [test.name, test.group, 'sample' * test.is_sample]))})"]
    for title, digest in (("input", test.input_digest), ("answer", test.answer_digest)):
        if digest:
            lines += [f"{title} {digest[:8]}:", store.start_of(digest, SHOWN_TEST_BYTES).rstrip()]
    return "\n".join(lines).removeprefix("()\n")
