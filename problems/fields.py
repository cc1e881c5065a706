"""The mark that makes a field of `Definition` a field of each revision.

Storing, copying, undoing, comparing, stamps and cairn.yaml all derive from the marked fields.
"""

import dataclasses
from dataclasses import dataclass
from typing import Annotated, Any, get_args, get_origin

# What a change to a field affects. Each level implies those after it.
# The reference's answers have to be made again.
ANSWERS = "answers"
# The draft has to be verified again.
VERDICTS = "verdicts"
# Only what people see or may do.
PAGES = "pages"


@dataclass(frozen=True)
class Stored:
    affects: str
    # Whether cairn.yaml has a key of this name, which an export writes where it is needed.
    in_yaml: bool = False
    # Filled in from the annotation.
    type: Any = None


def stored_fields_of(owner: Any) -> dict[str, Stored]:
    found = {}
    for field in dataclasses.fields(owner):
        if get_origin(field.type) is Annotated:
            plain, mark = get_args(field.type)
            found[field.name] = dataclasses.replace(mark, type=plain)
    return found
