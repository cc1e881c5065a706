"""The form for making and editing a track."""

from collections import Counter

from django import forms

from judge.web.common.forms import ProblemsField, slugs_in
from judge.web.saving.forms import EditForm
from problems.models import Problem

MAX_PROBLEMS = 200


class TrackForm(EditForm):
    title = forms.CharField(max_length=100)
    description = forms.CharField(max_length=500, required=False)
    position = forms.IntegerField(
        min_value=0, max_value=1000, initial=100, help_text="Tracks with lower numbers come first."
    )
    problems = ProblemsField(rows=12)

    def clean_problems(self) -> list[Problem]:
        slugs = slugs_in(self.cleaned_data["problems"])
        if len(slugs) > MAX_PROBLEMS:
            raise forms.ValidationError(f"A track may have {MAX_PROBLEMS} problems.")
        known = Problem.objects.in_bulk(slugs, field_name="slug")
        for slug, count in Counter(slugs).items():
            if slug not in known:
                raise forms.ValidationError(f"There is no problem “{slug[:100]}”.")
            if count > 1:
                raise forms.ValidationError(f"{slug} is listed more than once.")
        return [known[slug] for slug in slugs]
