"""The forms for a mark and for a comment."""

from typing import Any

from django import forms

from judge.classes.models import Assignment
from judge.marking import comments
from judge.marking.gradebook import Mark
from judge.web.saving.forms import EditForm


class PointsField(forms.FloatField):
    def __init__(self, label: str, most: int) -> None:
        super().__init__(label=f"{label}, of {most}", min_value=0, max_value=most, required=False)

    def prepare_value(self, value: Any) -> Any:
        return f"{value:g}" if isinstance(value, int | float) else value

    def to_python(self, value: Any) -> Any:
        number = super().to_python(value)
        return None if number is None else round(number, 2) + 0.0


class MarkForm(EditForm):
    prefix = "mark"

    def __init__(self, data: Any, assignment: Assignment, mark: Mark) -> None:
        self.keys = [each["key"] for each in assignment.rubric]
        initial = {f"for_{key}": mark.rubric.get(key) for key in self.keys}
        super().__init__(data, initial=initial | {"override": mark.override})
        for each in assignment.rubric:
            self.fields[f"for_{each['key']}"] = PointsField(each["title"], each["percent"])
        self.fields["override"] = PointsField("Override the points", mark.worth)
        self.fields["why"] = forms.CharField(
            max_length=500, required=False, help_text="Needed for an override. The student sees it."
        )
        for field in self.fields.values():
            field.widget.attrs["autocomplete"] = "off"

    def clean(self) -> None:
        if "override" in self.edited and self.cleaned_data.get("why") == "":
            self.add_error("why", "Say why, for the mark's history.")

    @property
    def rubric(self) -> dict[str, float]:
        given = {key: self.cleaned_data[f"for_{key}"] for key in self.keys}
        return {key: each for key, each in given.items() if each is not None}


class TextForm(EditForm):
    text = forms.CharField(
        label="Comment", widget=forms.Textarea({"rows": 3}), max_length=comments.MAX_CHARACTERS
    )

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, is_new=True, **options)


class CommentForm(TextForm):
    def __init__(
        self, data: Any, source: str, *, has_bank: bool = False, is_held: bool = False
    ) -> None:
        super().__init__(data)
        self.fields["line"] = forms.IntegerField(
            label="On line",
            min_value=1,
            max_value=source.removesuffix("\n").count("\n") + 1,
            required=False,
            help_text="Click a line of the code. Empty for the whole of it.",
        )
        if is_held:
            self.fields["is_answer"] = forms.BooleanField(
                label="Send it now, ahead of the marks", required=False
            )
        if has_bank:
            self.fields["is_kept"] = forms.BooleanField(label="Keep it in the bank", required=False)
