"""The form for how a solution gets its input and gives its output."""

from typing import Any

from django import forms

from grader.kinds import INTERACTIVE, PROGRAM
from grader.tasks import Prompts
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.forms.base import DraftForm, Values
from problems.exercises.data_files import fault_in_name, faults_in_names
from problems.exercises.settings import names_in
from problems.models import Revision

PROMPTS = {
    Prompts.IGNORE.value: "Ignore them: only what is printed is judged",
    Prompts.ECHO.value: "Judge the whole dialogue, with what is typed, as a terminal shows it",
    Prompts.OUTPUT.value: "Count them as output, as plain Python does",
}
ONLY_FOR_PROGRAMS = ("input_file", "output_file", "must_write")


class FileName(forms.CharField):
    def clean(self, value: Any) -> str:
        name: str = super().clean(value)
        if name and (fault := fault_in_name(name)):
            raise forms.ValidationError(sentence(fault))
        return name


class FilesForm(DraftForm):
    prompts = forms.ChoiceField(
        label="The prompts that a solution gives to input()", widget=forms.RadioSelect
    )
    input_file = FileName(required=False, help_text="It holds the input, as standard input does.")
    output_file = FileName(
        required=False,
        help_text="If anything is written to it, that is judged, not what is printed.",
    )
    must_write = forms.CharField(
        label="Files that a solution must write",
        required=False,
        max_length=2000,
        help_text="Separated by commas. Each is compared with the reference's, as output is.",
    )
    may_write = forms.BooleanField(
        label="Let solutions write files of their own",
        required=False,
        help_text="They always may if the problem has a data file, or names a file above.",
    )

    def __init__(self, revision: Revision, *arguments: Any, **options: Any) -> None:
        super().__init__(revision, *arguments, **options)
        unfit = Prompts.ECHO if revision.kind is INTERACTIVE else None
        choices = [each for each in PROMPTS.items() if each[0] != unfit]
        self.fields["prompts"].choices = choices  # type: ignore[attr-defined]
        for name in ONLY_FOR_PROGRAMS:
            # One that is set stays in sight, so that it can be cleared.
            if revision.kind is not PROGRAM and not getattr(revision, name):
                del self.fields[name]

    def clean_must_write(self) -> list[str]:
        return list(names_in(self.cleaned_data["must_write"].split(",")))

    def clean(self) -> Values:
        given, written, more = (self.cleaned_data.get(name, "") for name in ONLY_FOR_PROGRAMS)
        if fault := next(faults_in_names(given, written, tuple(more)), ""):
            raise forms.ValidationError(sentence(fault))
        return self.cleaned_data
