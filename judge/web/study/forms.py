"""The form for a private note."""

from django import forms

from judge.web.saving.forms import EditForm

MAX_CHARACTERS = 20_000


class NoteForm(EditForm):
    text = forms.CharField(
        label="Your note",
        help_text="Nobody else sees it.",
        required=False,
        widget=forms.Textarea({"rows": 10}),
    )

    def clean_text(self) -> str:
        """The limit is not the field's own, with which a browser would cut what is pasted."""
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > MAX_CHARACTERS:
            raise forms.ValidationError(f"A note may have {MAX_CHARACTERS:,} characters.")
        return text
