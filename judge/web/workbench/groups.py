"""Reading a draft's groups into their form, and saving them from it.

Each group has fields of its own, so a new name or place cannot be taken for another group's.
"""

from grader.tasks import SAMPLES
from judge.changes.questions import Ask, Question, counted
from judge.web.workbench.forms.base import Values
from judge.web.workbench.forms.groups import (
    COLUMNS,
    field_of,
)
from problems.models import Revision
from problems.storage import drafts


def read_groups(revision: Revision) -> Values:
    values: Values = {"groups": ""}
    for place, group in enumerate(revision.scored_groups, start=1):
        points = int(group.points) if group.points % 1 == 0 else group.points
        for column, value in zip(COLUMNS, (place, group.name, points, False), strict=True):
            values[field_of(column, group.name)] = value
    return values


def write_groups(draft: Revision, values: Values, ask: Ask) -> None:
    kept, tests = values["kept"], list(draft.tests.all())
    old_points = {group["name"]: group["points"] for group in draft.groups}
    if removed := [name for name in old_points if name not in kept]:
        ask(before_removing(draft, removed, is_scored=bool(kept or values["groups"])))
    names = {SAMPLES: SAMPLES} | {was: group["name"] for was, group in kept.items()}
    for test in tests:
        if test.group in removed:
            drafts.move(test, "", tests)
    for test in tests:
        if test.group in kept and kept[test.group]["points"] != old_points[test.group]:
            test.points = None
        test.group = names.get(test.group, "")
    # A package's `requires` rules are kept, under the new names, though this form cannot edit them.
    for group in kept.values():
        if "requires" in group:
            group["requires"] = [names[each] for each in group["requires"] if each in names]
    draft.groups = [*kept.values(), *values["groups"]]
    draft.save()
    drafts.arrange(draft, tests)


def before_removing(draft: Revision, removed: list[str], is_scored: bool) -> Question:
    effects = []
    for group in draft.scored_groups:
        if group.name in removed:
            tests = counted(draft.tests.filter(group=group.name).count(), "test")
            worth = f"{group.points:g} point{'s' * (group.points != 1)}"
            effects.append(f"{group.name} goes, with its {worth}. That leaves {tests} in no group.")
        elif needed := set(group.requires).intersection(removed):
            effects.append(f"{group.name} no longer requires {min(needed)}.")
    effects.append(
        "No test is deleted. Each needs a group again before you publish."
        if is_scored
        else "No test is deleted. Once published, a solution simply passes or fails."
    )
    return Question(f"Remove {counted(len(removed), 'group')}?", effects, "Remove and save")
