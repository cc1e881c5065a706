"""The forms for what a solution starts from and must keep to, and for a test file."""

import re
from typing import Any

from django import forms

from grader.exercises.inside.rules import CONSTRUCTS
from judge.judging.queue.capacity import offered_libraries
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.forms.base import DraftForm, Source, Values
from problems.exercises.settings import (
    NO_LIBRARIES,
    fault_in_libraries,
    fault_in_module,
    fault_in_rules,
    names_in,
    rules_in,
)
from problems.models import Revision

FILE_NAME = re.compile(r"\A\w[\w.-]*\.[a-z0-9]+\Z")
ONLY_FOR_FUNCTIONS = ("given", "module", "judges_printed")


class Rules(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        rules = rules_in(super().clean(value).split(","))
        if fault := fault_in_rules(rules):
            raise forms.ValidationError(sentence(fault))
        return list(rules)


class ExerciseForm(DraftForm):
    starter = Source(10, "python", label="Starter code", help_text="What the editor starts with.")
    given = Source(
        6,
        "python",
        label="Given code",
        help_text="It runs first, as if at the top of each solution. Learners see it.",
    )
    module = forms.CharField(max_length=100, help_text="The name by which test files import it.")
    must_use = Rules(required=False, max_length=1000, help_text="Separated by commas.")
    must_not_use = Rules(
        required=False,
        max_length=1000,
        help_text="A built-in such as sorted, a method such as .sort, a module as import heapq, "
        f"or one of: {', '.join(CONSTRUCTS)}.",
    )
    libraries = forms.CharField(label="The only libraries allowed", required=False, max_length=1000)
    judges_printed = forms.BooleanField(
        label="Judge what a call prints, not its value", required=False
    )
    credits_each_test = forms.BooleanField(
        label="Give credit for each test",
        required=False,
        help_text="Every test runs, and the report lists each by its name.",
    )

    def __init__(self, revision: Revision, *arguments: Any, **options: Any) -> None:
        super().__init__(revision, *arguments, **options)
        for name in () if revision.is_function else ONLY_FOR_FUNCTIONS:
            del self.fields[name]
        installed = ", ".join(each.name for each in offered_libraries())
        self.fields["libraries"].help_text = (
            f"Leave it empty to allow all that are installed{f' ({installed})' * bool(installed)}, "
            f"or type {NO_LIBRARIES}."
        )

    def clean_libraries(self) -> list[str] | None:
        names = names_in(self.cleaned_data["libraries"].replace(",", " ").split())
        if fault := fault_in_libraries(names):
            raise forms.ValidationError(sentence(fault))
        return [each for each in names if each.lower() != NO_LIBRARIES] if names else None

    def clean_module(self) -> str:
        name: str = self.cleaned_data["module"].removesuffix(".py")
        if fault := fault_in_module(name):
            raise forms.ValidationError(sentence(fault))
        return name

    def clean(self) -> Values:
        if self.cleaned_data.get("credits_each_test") and self.revision.groups:
            self.add_error("credits_each_test", "It is scored by groups. Remove those first.")
        return self.cleaned_data


class TestFileForm(DraftForm):
    name = forms.RegexField(
        FILE_NAME,
        max_length=100,
        strip=True,
        error_messages={"invalid": "Give a file's name such as test_stack.py."},
    )
    source = Source(24, "python", required=True)
