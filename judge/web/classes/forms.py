"""The forms for classes, assignments and extensions."""

from django import forms

from judge.access.aids import Aid
from judge.hosting import contests
from judge.web.common.forms import MomentField, ProblemsField, ZonedForm
from judge.web.saving.forms import EditForm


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


class ExtensionForm(ZonedForm):
    due_at = MomentField(label="New due date")
