"""What the workbench's forms share: a base class, and fields for long text and for code."""

from typing import Any

from django import forms

from grader.languages.source import SourceError, clean_source
from grader.text import unix_lines
from judge.web.saving.forms import EditForm
from problems.models import Revision

Values = dict[str, Any]
MAX_TEXT_CHARACTERS = 256 << 10


class Text(forms.CharField):
    def __init__(self, rows: int, syntax: str = "", **options: Any) -> None:
        attributes = {"rows": rows, "spellcheck": "false"} | (
            {"data-syntax": syntax} if syntax else {}
        )
        options = {"required": False, "strip": False, "max_length": MAX_TEXT_CHARACTERS} | options
        super().__init__(widget=forms.Textarea(attributes), **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # With maxlength, a browser would cut pasted text short without a word.

    def to_python(self, value: Any) -> str:
        return unix_lines(super().to_python(value) or "")


class Source(Text):
    def clean(self, value: Any) -> str:
        try:
            text: str = super().clean(value)
            return clean_source(text) if text.strip() else ""
        except SourceError as error:
            raise forms.ValidationError(str(error)) from None


class DraftForm(EditForm):
    use_required_attribute = False

    def __init__(self, revision: Revision, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.revision = revision
        # Values to show in place of the stored ones. Saving them counts as an edit.
        self.proposed: Values = {}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        return self.proposed.get(field_name) or super().get_initial_for_field(field, field_name)
