"""The forms for classes, assignments, exams and extensions."""

import ipaddress
import re
from typing import Any

from django import forms

from judge.access.aids import NEVER_IN_AN_EXAM, Aid
from judge.accounts.tokens import as_issued
from judge.hosting import contests
from judge.hosting.assignments import MAX_POINTS
from judge.marking import rubrics
from judge.web.common.forms import MomentField, ProblemsField, ZonedForm
from judge.web.common.requests import as_number
from judge.web.saving.forms import EditForm

MAX_NETWORKS, MIN_CODE_CHARACTERS, MAX_EXAM_MINUTES = 200, 4, 7 * 24 * 60


class TitleForm(EditForm):
    title = forms.CharField(label="Name of the class", max_length=200)


class NameForm(forms.Form):
    name = forms.CharField(label="Your name, as your teacher knows it", max_length=200)


class AssignmentForm(ZonedForm):
    title = forms.CharField(max_length=200)
    description = forms.CharField(
        label="Instructions",
        widget=forms.Textarea({"rows": 4}),
        max_length=contests.MAX_DESCRIPTION_CHARACTERS,
        required=False,
        help_text="Markdown.",
    )
    problems = ProblemsField(rows=5)
    opens_at = MomentField(label="Opens", help_text="Earlier submissions do not count.")
    due_at = MomentField(label="Due")
    late_days = forms.IntegerField(
        label="Days for which late work counts", min_value=0, max_value=365
    )
    late_percent = forms.IntegerField(
        label="Percent off for each day begun", min_value=0, max_value=100
    )
    aids = forms.MultipleChoiceField(
        label="Aids that are allowed",
        choices=Aid.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="The rest come back for each student when their work no longer counts.",
    )
    points = forms.CharField(
        label="Points",
        max_length=200,
        required=False,
        help_text="One number for all, or one for each in order: 50, 50, 100.",
    )
    counts_last = forms.BooleanField(
        label="The last submission counts, in place of the best", required=False
    )
    max_tries = forms.IntegerField(
        label="Tries", min_value=1, max_value=1000, required=False, help_text="Empty for no limit."
    )
    credits_each_test = forms.BooleanField(
        label="Each test that passes earns credit",
        required=False,
        help_text="What was sent before you tick this needs a rejudge.",
    )
    holds_marks = forms.BooleanField(
        label="Hold marks and comments until I release them", required=False
    )
    rubric = forms.CharField(
        widget=forms.Textarea({"rows": 2, "placeholder": "Clear names: 20"}),
        max_length=10_000,
        required=False,
        help_text="What you mark by hand, with its percent, one on each line. Tests earn the rest.",
    )
    stored_rubric: rubrics.Rubric = []

    def clean_points(self) -> list[int]:
        words = re.findall(r"[^\s,;]+", self.cleaned_data["points"])
        numbers = [as_number(each) or 0 for each in words]
        if not all(1 <= each <= MAX_POINTS for each in numbers):
            raise forms.ValidationError(f"Give whole numbers from 1 to {MAX_POINTS}.")
        return numbers

    def clean_rubric(self) -> rubrics.Rubric:
        return rubrics.parse(self.cleaned_data["rubric"], self.stored_rubric)


class ExamForm(AssignmentForm):
    opens_at = MomentField(label="Opens")
    due_at = MomentField(label="Closes", help_text="Whoever starts late has less time.")
    exam_minutes = forms.IntegerField(
        label="Minutes for each student", min_value=1, max_value=MAX_EXAM_MINUTES
    )
    access_code = forms.CharField(max_length=50, help_text="Give it out when the exam begins.")
    networks = forms.CharField(
        label="Addresses that it can be sat from",
        widget=forms.Textarea({"rows": 2, "placeholder": "192.0.2.0/24"}),
        max_length=20_000,
        required=False,
        help_text="Networks, addresses or ranges (192.0.2.10-192.0.2.50). Empty for anywhere.",
    )
    aids = forms.MultipleChoiceField(
        label="Aids that are allowed",
        choices=[(each.value, each.label) for each in Aid if each not in NEVER_IN_AN_EXAM],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        del self.fields["late_days"], self.fields["late_percent"]

    def clean_access_code(self) -> str:
        if len(as_issued(code := str(self.cleaned_data["access_code"]))) < MIN_CODE_CHARACTERS:
            raise forms.ValidationError(f"Give at least {MIN_CODE_CHARACTERS} letters or digits.")
        return code

    def clean_networks(self) -> list[str]:
        found: list[str] = []
        typed = "-".join(map(str.strip, re.split("[-–]", self.cleaned_data["networks"])))
        for each in re.findall(r"[^\s,;]+", typed):
            try:
                if "-" in each:
                    first, last = map(ipaddress.ip_address, each.split("-"))
                    found += map(str, ipaddress.summarize_address_range(first, last))
                else:
                    found.append(str(ipaddress.ip_network(each, strict=False)))
            except (ValueError, TypeError):
                raise forms.ValidationError(
                    f"“{each[:100]}” is no address, network or range of addresses."
                ) from None
        if len(found) > MAX_NETWORKS:
            raise forms.ValidationError(f"These come to more than {MAX_NETWORKS} networks.")
        return found


class StartForm(forms.Form):
    code = forms.CharField(
        label="Access code", max_length=200, widget=forms.TextInput({"autocomplete": "off"})
    )


class ExtensionForm(ZonedForm):
    due_at = MomentField(label="New due date")
