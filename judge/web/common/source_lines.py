"""A source as numbered lines. A template's loop would take seconds over the longest."""

from collections.abc import Mapping

from problems.statements.highlight import highlighted

# Any further lines are shown too, but without numbers.
MAX_NUMBERED_LINES = 10_000


def lines_of(source: str, syntax: str) -> list[str]:
    """As HTML. The last may hold many."""
    return highlighted(source, syntax).removesuffix("\n").split("\n", MAX_NUMBERED_LINES)


def listing(
    source: str,
    syntax: str,
    classes: Mapping[str, int | None],
    attributes: Mapping[int, str],
    *,
    has_anchors: bool,
) -> str:
    """`classes` gives the line that has each. `attributes` is HTML, by line."""
    spans = []
    for number, line in enumerate(lines_of(source, syntax), start=1):
        anchor = f' id="L{number}"' if has_anchors else ""
        names = "".join(f" {name}" for name, marked in classes.items() if marked == number)
        spans.append(
            f'<span{anchor} class="line{names}"{attributes.get(number, "")}>{line}\n</span>'
        )
    return "".join(spans)
