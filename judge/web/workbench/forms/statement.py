"""The forms for a new problem, its statement and its translations."""

from django import forms

from grader.kinds import FUNCTION, PROGRAM
from judge.web.workbench.forms.base import DraftForm, Text
from problems.packages.limits import MAX_MEMORY_MIB, MAX_TIME_LIMIT_S

MAX_TAGS = 20


class NewProblemForm(forms.Form):
    title = forms.CharField(max_length=200)
    slug = forms.SlugField(
        label="Address",
        max_length=100,
        required=False,
        help_text="By default, made from the title.",
    )
    kind = forms.ChoiceField(
        label="Learners write",
        choices=[
            (PROGRAM.key, "A program, which reads input and prints"),
            (FUNCTION.key, "A function or a class"),
        ],
        initial=PROGRAM.key,
        required=False,
        widget=forms.RadioSelect,
    )


class StatementForm(DraftForm):
    title = forms.CharField(max_length=200)
    time_limit_s = forms.FloatField(
        label="Time limit (s)", min_value=0.01, max_value=MAX_TIME_LIMIT_S
    )
    memory_limit_mib = forms.IntegerField(
        label="Memory limit (MiB)", min_value=32, max_value=MAX_MEMORY_MIB
    )
    rating = forms.IntegerField(required=False, min_value=1, max_value=10_000)
    tags = forms.CharField(required=False, max_length=1000, help_text="Separated by commas.")
    source = forms.CharField(label="Task from", required=False, max_length=1000)
    author = forms.CharField(required=False, max_length=1000)
    licence = forms.CharField(required=False, max_length=100, help_text="Such as cc by-sa, or cc0.")
    hides_tests = forms.BooleanField(
        label="Hide the tests",
        required=False,
        help_text="Otherwise a learner is shown the first test that they fail, with its answer.",
    )
    hides_explanations = forms.BooleanField(
        label="Turn explanations off",
        required=False,
        help_text="The smallest failing input, stepping through, and where the time goes.",
    )
    statement = Text(
        18,
        help_text="Markdown, with $math$. Samples go last, or where {{remainingsamples}} stands.",
    )
    hints = Text(4, help_text="Markdown. Put a line of --- between two hints.")
    editorial = Text(8, help_text="Markdown.")

    @property
    def switches(self) -> list[forms.BoundField]:
        return [each for each in self if each.widget_type == "checkbox"]

    def clean_tags(self) -> str:
        tags = sorted({tag.strip().lower() for tag in self.cleaned_data["tags"].split(",")} - {""})
        if len(tags) > MAX_TAGS or any(len(tag) > 50 for tag in tags):
            raise forms.ValidationError(f"Give at most {MAX_TAGS} tags, of up to 50 characters.")
        return ", ".join(tags)


class TranslationForm(DraftForm):
    title = forms.CharField(max_length=200)
    statement = Text(24)
