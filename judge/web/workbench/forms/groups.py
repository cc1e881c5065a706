"""The form that adds, renames, reorders, scores and removes a draft's groups."""

import re
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from judge.web.saving.forms import VERSION, mark_of
from judge.web.workbench.forms.base import DraftForm, Text, Values
from problems.models import Revision
from problems.storage.stamps import stamp

GROUP_LINE = re.compile(r"(?P<name>\S.{0,99}?)\s*:\s*(?P<points>[0-9]{1,6}(\.[0-9]{1,6})?)")
MAX_GROUPS = 200
MAX_POINTS = 999_999
COLUMNS = ("place", "name", "points", "unwanted")


def field_of(column: str, group_name: str) -> str:
    """The name of one of a group's fields. It holds a hash, as a group's name may be any text."""
    return f"{column}_{stamp(group_name)[:10]}"


def fields_for(name: str) -> dict[str, forms.Field]:
    fields = {
        "place": forms.IntegerField(label="Place", min_value=1),
        "name": forms.CharField(label="Name", max_length=100),
        "points": forms.FloatField(label="Points", min_value=0, max_value=MAX_POINTS),
        "unwanted": forms.BooleanField(label=f"Remove {name}", required=False),
    }
    return {field_of(column, name): field for column, field in fields.items()}


class GroupsForm(DraftForm):
    groups = Text(
        3,
        label="New groups",
        help_text="One to a line, like “small: 40”. With no groups, it is simply passed or failed.",
    )

    def __init__(
        self, revision: Revision, data: QueryDict | None, *arguments: Any, **options: Any
    ) -> None:
        super().__init__(revision, data, *arguments, **options)
        self.names = [group["name"] for group in revision.groups]
        for name in self.names:
            self.fields |= fields_for(name)
        for field in self.fields.values():
            field.widget.attrs["autocomplete"] = "off"
        self.lost: list[str] = []
        if data is not None:
            self.data = self.reconciled(data.copy())

    def reconciled(self, data: QueryDict) -> QueryDict:
        """Fits what was sent to the groups, which someone may have changed since the page opened.

        A new group gets its stored values. Edits to a renamed or removed one are noted in `lost`.
        """
        sent = data.get(self.add_prefix(VERSION), "")
        opened = dict(each.partition(":")[::2] for each in sent.split())
        for name in self.fields.keys() - opened.keys() - {VERSION, "groups"}:
            data.setdefault(self.add_prefix(name), self.initial[name])
        kinds = dict(zip(COLUMNS, fields_for("").values(), strict=True))
        for name in sorted(opened.keys() - self.fields.keys()):
            column, typed = name.partition("_")[0], data.get(self.add_prefix(name))
            if typed and column in COLUMNS[:3] and mark_of(kinds[column], typed) != opened[name]:
                self.lost.append(f"{column} “{typed}”")
        return data

    @property
    def rows(self) -> list[list[BoundField]]:
        return [[self[field_of(column, name)] for column in COLUMNS] for name in self.names]

    def clean_groups(self) -> list[dict[str, Any]]:
        groups = []
        for number, line in enumerate(self.cleaned_data["groups"].splitlines(), start=1):
            if line.strip():
                if not (found := GROUP_LINE.fullmatch(line.strip())):
                    raise forms.ValidationError(
                        f"Line {number} must be a name, a colon and its points."
                    )
                groups.append({"name": found["name"], "points": float(found["points"])})
        return groups

    def clean(self) -> Values:
        """Adds `kept` to the values: the groups that stay, in the new order, by old name."""
        values = self.cleaned_data
        if self.lost:
            raise forms.ValidationError(
                "Someone renamed or removed a group after you opened the page, so nothing is "
                f"saved yet. For that group you had typed: {', '.join(self.lost)}."
            )
        if self.errors:
            return values
        ranked = []
        for was, group in enumerate(self.revision.groups, start=1):
            place, name, points, is_unwanted = (
                values[field_of(column, group["name"])] for column in COLUMNS
            )
            if not is_unwanted:
                # If two groups ask for the same place, the one that was moved there gets it.
                ranked.append(((place, place - was, was), group, {"name": name, "points": points}))
        ranked.sort(key=lambda each: each[0])
        kept = {group["name"]: group | changes for _, group, changes in ranked}
        names = [group["name"] for group in (*kept.values(), *values["groups"])]
        if len(names) > MAX_GROUPS:
            raise forms.ValidationError(f"A problem may have {MAX_GROUPS} groups.")
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise forms.ValidationError(f"Two groups cannot both be called {twice}.")
        order = list(kept)
        for at, group in enumerate(kept.values()):
            if later := set(group.get("requires", ())).intersection(order[at + 1 :]):
                raise forms.ValidationError(
                    f"{group['name']} requires {min(later)}, so it has to come after that."
                )
        return values | {"kept": kept}
