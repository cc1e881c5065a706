from django import template
from django.forms import BoundField

from grader.verdicts import Verdict

register = template.Library()


@register.filter
def verdict_label(code: str) -> str:
    return Verdict(code).label


@register.filter
def mebibytes(kib: int) -> str:
    return f"{kib / 1024:.1f} MiB"


@register.filter
def bare_input(field: BoundField) -> str:
    """The field's input without its placeholder, which would only repeat the label."""
    return field.as_widget(attrs={"placeholder": False})


@register.filter
def sentence(words: object) -> str:
    """With a full stop, and with a capital unless it begins with a file's name."""
    text = str(words).removesuffix(".")
    is_name = any(sign in text.partition(" ")[0] for sign in "./_")
    return f"{text if is_name else text[:1].upper() + text[1:]}."


@register.filter
def label_words(label: str) -> str:
    return label.replace("_", " ")
