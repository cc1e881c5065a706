"""The ways in which a test can be put, and what people call its parts."""

from enum import StrEnum

from grader.kinds import FUNCTION
from grader.tasks import Test


class Style(StrEnum):
    PROGRAM = "program"
    # A program whose output shows what was typed, as a terminal does.
    DIALOGUE = "dialogue"
    # A call that is judged by its value, or by what it prints.
    VALUE = "value"
    PRINTED = "printed"
    # One test of a unittest, pytest or doctest file.
    FILE = "file"

    @classmethod
    def of(cls, test: Test, judges_printed: bool, is_dialogue: bool) -> "Style":
        if test.kind_key != FUNCTION.key:
            return cls.DIALOGUE if is_dialogue else cls.PROGRAM
        return cls.FILE if test.suite else cls.PRINTED if judges_printed else cls.VALUE

    @property
    def is_program(self) -> bool:
        return self in (Style.PROGRAM, Style.DIALOGUE)

    @property
    def input_title(self) -> str:
        titles = {Style.PROGRAM: "Input", Style.DIALOGUE: "What is typed", Style.FILE: "The test"}
        return titles.get(self, "Call")

    @property
    def answer_title(self) -> str:
        return {Style.VALUE: "Value", Style.DIALOGUE: "Dialogue"}.get(self, "Output")

    @property
    def output_title(self) -> str:
        return "What went wrong" if self is Style.FILE else f"Your {self.answer_title.lower()}"

    @property
    def stderr_title(self) -> str:
        return "What your code printed" if self in (Style.VALUE, Style.FILE) else "Standard error"
