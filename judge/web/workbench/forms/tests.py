"""The forms for typing a test and for generating tests."""

from typing import Any

from django import forms
from django.http import QueryDict

from grader.kinds.test_files import ID_LINE
from judge.web.workbench.forms.base import DraftForm, Text, Values
from problems.definition import Role
from problems.models import Revision

MAX_AT_ONCE = 200
MAX_ARGUMENT_CHARACTERS = 200


class TestForm(DraftForm):
    input = Text(5)
    answer = Text(
        5, help_text="Leave it empty, and the reference makes it. If typed, it is checked."
    )
    name = forms.CharField(required=False, max_length=200, help_text="For authors only.")
    weight = forms.FloatField(
        required=False, min_value=0, max_value=1000, help_text="Its share of the credit. Usually 1."
    )
    position = forms.IntegerField(label="Number", required=False, min_value=1)
    group = forms.ChoiceField(required=False, help_text="A sample in a group is also scored.")
    is_sample = forms.BooleanField(label="Show it as a sample", required=False)

    def __init__(self, revision: Revision, *arguments: Any, **options: Any) -> None:
        super().__init__(revision, *arguments, **options)
        names = [group.name for group in revision.scored_groups]
        choices = [("", "None"), *((each, each) for each in names)]
        self.fields["group"].choices = choices  # type: ignore[attr-defined]
        unwanted = {"group": not names, "position": "position" not in self.initial}
        unwanted["weight"] = bool(names) or not revision.credits_each_test
        if revision.credits_each_test:
            self.fields["name"].help_text = "Learners see it, even if the test is hidden."
        if revision.is_function:
            self.fields["input"].label = "Call"
            self.fields["input"].help_text = "Such as total([1, 2]). The last line gives the value."
        if revision.is_function and not revision.judges_printed:
            self.fields["answer"].help_text = (
                "Leave it empty, and the reference makes it. Or type a value such as [1, 2] or "
                "'text', or raises ValueError."
            )
        # None stands for a file that is too long for a text box, or is not text.
        unwanted |= {name: self.initial.get(name, "") is None for name in ("input", "answer")}
        for name in filter(unwanted.get, unwanted):
            del self.fields[name]

    def clean_input(self) -> str:
        text: str = self.cleaned_data["input"]
        if self.revision.is_function and text.startswith(ID_LINE):
            raise forms.ValidationError(f"Only a file's test may begin with “{ID_LINE.strip()}”.")
        return text

    def clean(self) -> Values:
        values = self.cleaned_data
        if self.is_new and values.get("group") == "" and not values["is_sample"]:
            self.add_error("group", "Choose a group, or show it as a sample.")
        return values


class GenerateForm(forms.Form):
    count = forms.IntegerField(label="How many", initial=20, min_value=1, max_value=MAX_AT_ONCE)
    seed = forms.IntegerField(initial=1, min_value=0, max_value=1 << 31)
    arguments = Text(
        3,
        label="Or run the generator",
        help_text="Once for each line, with that line as its arguments.",
    )

    def __init__(self, revision: Revision, data: QueryDict | None = None) -> None:
        super().__init__(data, prefix="generate")
        roles = set(revision.tools.values_list("role", flat=True))
        if Role.SPEC not in roles:
            del self.fields["count"], self.fields["seed"]
            self.fields["arguments"].label, self.fields["arguments"].required = (
                "Run the generator",
                True,
            )
        if Role.GENERATOR not in roles:
            del self.fields["arguments"]
        if self.fields and revision.groups:
            choices = [(group.name, group.name) for group in revision.scored_groups]
            self.fields["group"] = forms.ChoiceField(choices=choices)

    def clean_arguments(self) -> list[str]:
        lines = [
            line.strip() for line in self.cleaned_data["arguments"].splitlines() if line.strip()
        ]
        if len(lines) > MAX_AT_ONCE or any(len(line) > MAX_ARGUMENT_CHARACTERS for line in lines):
            raise forms.ValidationError(
                f"Give at most {MAX_AT_ONCE} lines of {MAX_ARGUMENT_CHARACTERS} characters."
            )
        return lines
