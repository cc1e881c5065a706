"""The forms for a contest, its messages, its teams and its jury."""

import dataclasses
from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from judge.contests.messages import MAX_CHARACTERS
from judge.contests.models import Entry, Rule
from judge.contests.models.entrants import MAX_MEMBERS, MAX_NAME_CHARACTERS, MAX_REASON_CHARACTERS
from judge.hosting import contests
from judge.hosting.contest_clock import MAX_EXTENSION_MINUTES
from judge.web.common.forms import (
    MomentField,
    ProblemsField,
    ZonedForm,
    slugs_in,
)
from judge.web.saving.forms import EditForm


class ContestForm(ZonedForm):
    title = forms.CharField(max_length=200)
    description = forms.CharField(
        widget=forms.Textarea({"rows": 4}),
        max_length=contests.MAX_DESCRIPTION_CHARACTERS,
        required=False,
        help_text="Markdown. It is shown before the start too.",
    )
    problems = ProblemsField(rows=6)
    rule = forms.ChoiceField(
        label="Rules",
        widget=forms.RadioSelect,
        choices=[
            (Rule.ICPC, "ICPC: problems solved, then penalty time"),
            (Rule.IOI, "IOI: points, the best for each group of tests"),
        ],
    )
    is_public = forms.BooleanField(
        label="Anyone may see it and join", required=False, help_text="Otherwise it has a code."
    )
    team_size = forms.IntegerField(
        label="Size of teams",
        min_value=1,
        max_value=MAX_MEMBERS,
        required=False,
        help_text="With more than 1, participants may form teams by invitation.",
    )
    starts_at = MomentField(label="Start")
    freeze_at = MomentField(label="Freeze, if any", required=False)
    ends_at = MomentField(label="End")

    def plan(self) -> contests.Plan:
        values = {
            each.name: self.cleaned_data[each.name] for each in dataclasses.fields(contests.Plan)
        }
        values["problems"] = slugs_in(values["problems"])
        values["team_size"] = values["team_size"] or 1
        return contests.Plan(**values)


class AnswerForm(EditForm):
    text = forms.CharField(
        label="Your answer",
        widget=forms.Textarea({"rows": 2}),
        max_length=MAX_CHARACTERS,
    )


class MessageForm(EditForm):
    # By the problem's id, as a letter may stand for another problem by the time it is sent.
    about = forms.TypedChoiceField(
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": "That problem has been taken out of the contest."},
    )
    text = forms.CharField(widget=forms.Textarea({"rows": 3}), max_length=MAX_CHARACTERS)

    def __init__(self, entries: Mapping[int, Entry], data: QueryDict | None) -> None:
        super().__init__(data, is_new=True)
        titles = [(pk, f"{e.label}. {e.problem.revision.title}") for pk, e in entries.items()]
        self.fields["about"].choices = [("", "The contest"), *titles]  # type: ignore[attr-defined]


class LineField(forms.CharField):
    def to_python(self, value: object) -> str:
        return " ".join((super().to_python(value) or "").split())


class TeamForm(EditForm):
    name = LineField(label="Team's name", max_length=MAX_NAME_CHARACTERS)
    institution = LineField(max_length=200, required=False)
    category = LineField(
        max_length=MAX_NAME_CHARACTERS,
        required=False,
        widget=forms.TextInput({"list": "categories"}),
    )


class EntrantForm(TeamForm):
    external_id = LineField(
        label="ID",
        max_length=MAX_NAME_CHARACTERS,
        required=False,
        help_text="For the results, such as the team's ICPC ID.",
    )
    is_guest = forms.BooleanField(label="A guest, who gets no rank", required=False)


class TeamFileForm(EditForm):
    text = forms.CharField(
        label="Paste the teams",
        widget=forms.Textarea({"rows": 5, "wrap": "off"}),
        required=False,
        strip=False,
        help_text="A table whose first row names its columns, such as Team, Institution, Category "
        "and Members; the ICPC's teams.tsv; or a name on each line.",
    )
    file = forms.FileField(label="Or choose a file", required=False, allow_empty_file=True)


class ReasonForm(EditForm):
    reason = LineField(max_length=MAX_REASON_CHARACTERS, help_text="It is kept in the log.")


class ExtensionForm(EditForm):
    minutes = forms.IntegerField(label="More minutes", min_value=1, max_value=MAX_EXTENSION_MINUTES)
