"""Finds pictures that a problem's texts show and that it does not have."""

from collections.abc import Collection, Iterator, Sequence

from problems.definition import Definition, Translation
from problems.statements import pictures_in


def pictures_missing_from(definition: Definition) -> list[str]:
    assets = {each.name for each in definition.assets}
    missing = missing_pictures(
        definition.statements, definition.hints, definition.editorial, assets
    )
    return list(dict.fromkeys(missing))


def missing_pictures(
    statements: Sequence[Translation], hints: Sequence[str], editorial: str, assets: Collection[str]
) -> Iterator[str]:
    """A sentence for each picture that a text shows and that is not among `assets`."""
    texts = [
        *(("the statement", "statement", each.statement) for each in statements),
        *(("a hint", "statement", hint) for hint in hints),
        ("the editorial", "solution", editorial),
    ]
    for part, folder, text in texts:
        for address in pictures_in(text):
            # A picture on another site counts as missing, as it is never fetched.
            if f"{folder}/{address.removeprefix('./')}" not in assets:
                yield f"{part} shows the picture {address[:100]}, which the problem does not have"
