"""What differs between two revisions."""

from dataclasses import dataclass

from grader.tasks import Group, Rule
from problems import diffs
from problems.bounded.runner import Budget, for_staff
from problems.definition import STORED_FIELDS
from problems.models import Revision, TestCase
from problems.storage import store

SHOWN_TEST_BYTES = 300
BUDGET = Budget(quick_s=0.3, full_s=1, page_s=3)
# Every other field is shown as a setting.
LONG_FIELDS = ("statement", "translations", "hints", "editorial", "groups", "starter", "given")
SETTINGS = tuple(name for name in (*STORED_FIELDS, "checker_flags") if name not in LONG_FIELDS)
TEST_SETTINGS = ("points", "checker_flags", "validator_flags", "shown")


@dataclass(frozen=True)
class Difference:
    part: str
    # As in a unified diff: each starts with "+", "-", " " or "@".
    lines: tuple[str, ...]


def differences(old: Revision, new: Revision) -> list[Difference]:
    before, after = parts_of(old), parts_of(new)
    changed = [
        (part, before.get(part, ""), after.get(part, ""))
        for part in before | after
        if before.get(part, "") != after.get(part, "")
    ]
    changed += changed_tests(old, new)
    found = for_staff.each(BUDGET, diffs.unified, [each[1:] for each in changed])
    return [
        Difference(part, diffs.replaced(*texts) if lines is None else lines)
        for (part, *texts), lines in zip(changed, found, strict=True)
    ]


def parts_of(revision: Revision) -> dict[str, str]:
    settings = [setting(revision, name) for name in SETTINGS]
    settings.append(f"tags: {', '.join(tag.name for tag in revision.tags.all())}")
    parts = {
        "Settings": "\n".join(settings),
        "Statement": revision.statement,
        "Hints": "\n---\n".join(revision.hints),
        "Editorial": revision.editorial,
        "Starter code": revision.starter,
        "Given code": revision.given,
        "Groups": "\n".join(map(describe_whole_group, revision.scored_groups)),
        "Pictures and other files": "\n".join(
            sorted(f"{each} ({each.digest[:8]})" for each in revision.assets.all())
        ),
    }
    for each in revision.statements[1:]:
        parts[f"Statement ({each.language})"] = f"{each.title}\n\n{each.statement}"
    for solver in revision.solvers.all():
        label = "reference" if solver.is_reference else solver.label
        parts[f"Solution {solver.name}"] = f"({label}, {solver.language})\n{solver.source}"
        parts |= {f"{name}, beside {solver.name}": text for name, text in solver.files}
    for tool in revision.tools.all():
        parts[f"The {tool.role}, {tool.name}"] = (
            f"({tool.language}, {tool.protocol})\n{tool.source}"
        )
        parts |= {f"{name}, beside the {tool.role} {tool.name}": text for name, text in tool.files}
    return parts


def setting(row: Revision | TestCase, name: str) -> str:
    value = getattr(row, name)
    if name == "libraries":
        value = "all" if value is None else value or "none"
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = " ".join(value)
    return f"{name.replace('_', ' ')}: {'' if value in (None, False, {}) else value}"


def describe_whole_group(group: Group) -> str:
    flags = (*["goes on after a failure"] * group.goes_on, *group.grader_flags)
    return ", ".join((describe_group(group), *flags))


def describe_group(group: Group) -> str:
    rule = "" if group.rule is Rule.ALL else f" ({group.rule})"
    needs = ", ".join(name or "the samples" for name in group.requires)
    return f"{group.name}: {group.points:g}{rule}{f', after {needs}' if needs else ''}"


def changed_tests(old: Revision, new: Revision) -> list[tuple[str, str, str]]:
    """Each test that differs, as a heading and its text before and after."""
    before, after = ({test.key: test for test in each.tests.all()} for each in (old, new))
    found = []
    for key, test in (before | after).items():
        if facts_of(before.get(key)) != facts_of(after.get(key)):
            fate = "removed" if key not in after else "changed" if key in before else "added"
            texts = text_of(before.get(key)), text_of(after.get(key))
            found.append((f"Test {test.position}, {fate}", *texts))
    kept = [[key for key in each if key in before and key in after] for each in (before, after)]
    if kept[0] != kept[1]:
        was, now = ("\n".join(f"test {before[key].position}" for key in keys) for keys in kept)
        found.append(("Order of the tests, by their old numbers", was, now))
    return found


def facts_of(test: TestCase | None) -> object:
    names = ("name", "is_sample", "group", "input_digest", "answer_digest", "files", *TEST_SETTINGS)
    return test and [getattr(test, name) for name in names]


def text_of(test: TestCase | None) -> str:
    if test is None:
        return ""
    lines = [f"({', '.join(filter(None, [test.name, test.group, 'sample' * test.is_sample]))})"]
    lines += [setting(test, name) for name in TEST_SETTINGS if getattr(test, name)]
    for title, digest in (("input", test.input_digest), ("answer", test.answer_digest)):
        if digest:
            lines += [f"{title} {digest[:8]}:", store.start_of(digest, SHOWN_TEST_BYTES).rstrip()]
    lines += [f"file {name} ({digest[:8]})" for name, digest in sorted(test.files.items())]
    return "\n".join(lines).removeprefix("()\n")
