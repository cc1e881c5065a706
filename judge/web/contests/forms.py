"""The forms for a contest, and for its questions, answers and announcements."""

import dataclasses
from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from judge.contests.messages import MAX_CHARACTERS
from judge.contests.models import Entry, Rule
from judge.hosting import contests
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
    starts_at = MomentField(label="Start")
    freeze_at = MomentField(label="Freeze, if any", required=False)
    ends_at = MomentField(label="End")

    def plan(self) -> contests.Plan:
        values = {
            each.name: self.cleaned_data[each.name] for each in dataclasses.fields(contests.Plan)
        }
        values["problems"] = slugs_in(values["problems"])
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
