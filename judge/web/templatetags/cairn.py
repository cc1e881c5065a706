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
def label_words(label: str) -> str:
    return label.replace("_", " ")
