"""The base of forms that edit something, so that one person's save never overwrites another's."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict

from judge.changes.questions import Question
from judge.web.saving.confirmation import Unconfirmed
from problems.storage.stamps import stamp

VERSION = "opened_as"
CONFLICT = (
    "Someone changed this after you opened it, so nothing is saved yet. Where you both changed "
    "a field, their version is beneath yours. Take from it what you need, then save again."
)
FIELD_CONFLICT = "Someone else changed this too."
DELETED = "Someone deleted this after you opened it. Save again to add your version."


class EditForm(forms.Form):
    """Merges what was typed with what others have saved since, field by field.

    The hidden field `opened_as` holds a stamp of each value as it was when the page was opened.
    `initial` is what is stored now: on a POST, read it under the lock that the write holds.
    `is_new` says that nothing is stored, so `initial` holds only suggestions.
    """

    opened_as = forms.CharField(widget=forms.HiddenInput, required=False)
    # Fields that are not merged, as they only say how to read the others, such as a time zone.
    unmerged: tuple[str, ...] = ()

    def __init__(self, *arguments: Any, is_new: bool = False, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.is_new = is_new
        self.initial = {**self.initial, VERSION: self.version}
        # The fields that the user changed to something other than what is stored.
        self.edited: set[str] = set()
        # For each field in conflict, what is stored, in words.
        self.theirs: dict[str, str] = {}
        self.question: Question | None = None
        # Otherwise, after Back, a browser would put its old text beside a fresh `opened_as`.
        for field in self.fields.values():
            field.widget.attrs["autocomplete"] = "off"

    def stored_marks(self) -> dict[str, str]:
        return {
            name: mark_of(field, self.initial[name])
            for name, field in self.fields.items()
            if name in self.initial and name not in (VERSION, *self.unmerged) and not field.disabled
        }

    def version(self) -> str:
        marks = {} if self.is_new else self.stored_marks()
        return " ".join(f"{name}:{mark}" for name, mark in marks.items())

    def full_clean(self) -> None:
        if not self.is_bound:
            return super().full_clean()
        assert isinstance(self.data, QueryDict)
        sent = self.data.get(self.add_prefix(VERSION), "")
        self.data = data = self.data.copy()
        if not self.is_new:
            self.merge(data, dict(each.partition(":")[::2] for each in sent.split()))
        # A page that comes back shows any conflict, so saving again may overwrite what is stored.
        data[self.add_prefix(VERSION)] = self.version()
        super().full_clean()
        if self.is_new and sent:
            self.add_error(None, DELETED)
        for name in self.theirs:
            self.add_error(name, FIELD_CONFLICT)
        if self.theirs:
            self.add_error(None, CONFLICT)

    def merge(self, data: QueryDict, opened: Mapping[str, str]) -> None:
        """Gives unedited fields their stored values, and notes edits and conflicts."""
        for name, stored in self.stored_marks().items():
            field, value = self.fields[name], self.initial[name]
            typed = mark_of(field, self[name].data)
            if typed in (stored, opened.get(name)):
                values = field.prepare_value(value) if isinstance(value, list) else [value]
                data.setlist(self.add_prefix(name), values)
                continue
            self.edited.add(name)
            if stored != opened.get(name):
                self.theirs[name] = in_words(field, value)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """A transaction for the form's writes.

        A ValidationError or Unconfirmed rolls it back, and becomes the form's error or `question`.
        """
        try:
            with transaction.atomic():
                yield
        except forms.ValidationError as error:
            self.add_error(None, error)
        except Unconfirmed as unconfirmed:
            self.question = unconfirmed.question


def mark_of(field: forms.Field, value: object) -> str:
    """A stamp of a field's value: the same whether it is stored or was sent back by a browser."""
    shown = field.prepare_value(value)
    if isinstance(shown, list):
        return stamp(sorted(map(str, shown)))[:16]
    with suppress(forms.ValidationError):
        shown = field.to_python(shown)
    return stamp(shown)[:16]


def in_words(field: forms.Field, value: object) -> str:
    if isinstance(field, forms.BooleanField):
        return "Ticked" if value else "Not ticked"
    shown = field.prepare_value(value)
    labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
    every = shown if isinstance(shown, list) else [shown]
    return "\n".join(labels.get(str(each), str(each)) for each in every if each is not None)
