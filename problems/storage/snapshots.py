"""A revision's content as named parts, by which one change to it can be taken back.

Rows would not do for that: they are copied into each new draft, and frozen when it is published.
What a worker computes is no part of a snapshot, since it follows from the rest.
"""

from collections import Counter
from typing import Any

from problems.definition import STORED_FIELDS, Role
from problems.models import Asset, Revision, Solver, Tag, TestCase, Tool

# Plain values by the name of each part, such as "field:title" or "test:KEY".
Snapshot = dict[str, Any]
# For each part that changed, what it was and what it became. None stands for no such part.
Delta = dict[str, list[Any]]

FIELDS = (*STORED_FIELDS, "checker_flags", "origin")
FOUND_BY_A_WORKER = ("inspected_as", "trouble", "rival_digest")
TEST_FIELDS = tuple(
    each.name
    for each in TestCase._meta.fields
    if each.name not in ("id", "revision", "position", "key", *FOUND_BY_A_WORKER)
)
PROGRAM = ("name", "language", "source", "files")
ORDER = "order"


class ChangedSince(Exception):
    """A later change has touched the same part."""


def snapshot_of(revision: Revision) -> Snapshot:
    """A snapshot of the revision as it is in the database, even if this copy of it is stale."""
    fields = Revision.objects.values(*FIELDS).get(pk=revision.pk)
    parts: Snapshot = {f"field:{name}": fields[name] for name in FIELDS}
    parts["tags"] = list(revision.tags.values_list("name", flat=True))
    parts[ORDER] = []
    for key, *values in revision.tests.values_list("key", *TEST_FIELDS):
        test = dict(zip(TEST_FIELDS, values, strict=True))
        if not test["is_answer_typed"]:
            test["answer_digest"] = ""
        # None stands for the revision's flags, so a test that is put back follows later changes.
        if test["checker_flags"] == fields["checker_flags"]:
            test["checker_flags"] = None
        parts[f"test:{key}"] = test
        parts[ORDER].append(key)
    namesakes: Counter[str] = Counter()
    for solver in revision.solvers.order_by("name", "pk").values("label", "is_reference", *PROGRAM):
        namesakes[solver["name"]] += 1
        part = f"{solver['name']}:{namesakes[solver['name']]}"
        if solver["is_reference"]:
            parts["reference"] = part
        parts[f"solver:{part}"] = {name: dict(solver)[name] for name in ("label", *PROGRAM)}
    tools = list(revision.tools.order_by("name", "pk").values("role", "protocol", *PROGRAM))
    for role in Role:
        parts[f"tools:{role}"] = [each for each in tools if each["role"] == role]
    for name, digest in revision.assets.values_list("name", "digest"):
        parts[f"asset:{name}"] = digest
    return parts


def parts_named(snapshot: Snapshot, kind: str) -> dict[str, Any]:
    return {
        name.removeprefix(f"{kind}:"): value
        for name, value in snapshot.items()
        if name.startswith(f"{kind}:") and (value is not None or kind == "field")
    }


def delta_between(old: Snapshot, new: Snapshot) -> Delta:
    pairs = {name: [old.get(name), new.get(name)] for name in old | new}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def without(delta: Delta, now: Snapshot) -> Snapshot:
    """`now` with the change `delta` undone, and every other change kept."""
    if any(now.get(name) not in pair for name, pair in delta.items() if name != ORDER):
        raise ChangedSince
    wanted = now | {name: old for name, (old, _) in delta.items()}
    tests = parts_named(wanted, "test")
    if ORDER in delta:
        wanted[ORDER] = [key for key in merged_order(now[ORDER], *delta[ORDER]) if key in tests]
    groups = {"", *(each["name"] for each in wanted["field:groups"])}
    for key, test in tests.items():
        if test["group"] not in groups:
            if now.get(f"test:{key}"):
                raise ChangedSince
            wanted[f"test:{key}"] = test | {"group": "", "points": None}
    return wanted


def merged_order(now: list[str], old: list[str], new: list[str]) -> list[str]:
    """The order of tests `now`, with the change from `old` to `new` undone.

    A test that only one side has stays behind the test that it followed there.
    """
    common = set(now) & set(old) & set(new)
    is_now, was, became = ([key for key in each if key in common] for each in (now, old, new))
    if was != became and is_now not in (was, became):
        raise ChangedSince
    order, others = (list(now), old) if was == became else (list(old), now)
    present = set(order)
    for at, key in enumerate(others):
        if key not in present:
            order.insert(order.index(others[at - 1]) + 1 if at else 0, key)
    return order


def write(draft: Revision, snapshot: Snapshot) -> None:
    """Replaces the draft's content with the snapshot's."""
    fields = parts_named(snapshot, "field")
    for name in fields.keys() & FIELDS:
        setattr(draft, name, fields[name])
    draft.save()
    # Keep what workers found. Each inspection has a stamp, so one that is out of date is redone.
    known = {test.key: test for test in draft.tests.all()}
    for model in (Tag, TestCase, Solver, Tool, Asset):
        model.objects.filter(revision=draft).delete()
    tests = []
    for position, key in enumerate(snapshot[ORDER], start=1):
        values = snapshot[f"test:{key}"]
        test = TestCase(revision=draft, key=key, position=position)
        for name in values.keys() & TEST_FIELDS:
            setattr(test, name, values[name])
        if test.checker_flags is None:
            test.checker_flags = draft.checker_flags
        if old := known.get(key):
            for name in FOUND_BY_A_WORKER + ("answer_digest",) * (not test.is_answer_typed):
                setattr(test, name, getattr(old, name))
        tests.append(test)
    TestCase.objects.bulk_create(tests)
    Tag.objects.bulk_create(Tag(revision=draft, name=name) for name in snapshot["tags"])
    Solver.objects.bulk_create(
        Solver(revision=draft, is_reference=part == snapshot.get("reference"), **values)
        for part, values in parts_named(snapshot, "solver").items()
    )
    Tool.objects.bulk_create(
        Tool(revision=draft, **values)
        for tools in parts_named(snapshot, "tools").values()
        for values in tools
    )
    Asset.objects.bulk_create(
        Asset(revision=draft, name=name, digest=digest)
        for name, digest in parts_named(snapshot, "asset").items()
    )
