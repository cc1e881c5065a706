"""The forms for invitations, an account's privacy and API tokens."""

from django import forms


class InvitationForm(forms.Form):
    note = forms.CharField(label="Who is it for?", max_length=100)
    uses = forms.IntegerField(label="How many may use it?", min_value=1, max_value=2000, initial=1)


class PrivacyForm(forms.Form):
    # The button names the outcome, so a second click or a stale tab cannot switch it back.
    make = forms.ChoiceField(choices=[("private", "private"), ("public", "public")])


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=100, help_text="Such as: my laptop")
