"""Source code as numbered lines of HTML. A template's loop would take seconds on a long one."""

from collections.abc import Mapping

from problems.statements.highlight import highlighted

# Any further lines are shown too, but without numbers.
MAX_NUMBERED_LINES = 10_000


def lines_of(source: str, syntax: str) -> list[str]:
    """The highlighted HTML of each line. All lines past MAX_NUMBERED_LINES are one last item."""
    return highlighted(source, syntax).removesuffix("\n").split("\n", MAX_NUMBERED_LINES)


def listing(
    source: str,
    syntax: str,
    classes: Mapping[str, int | None],
    attributes: Mapping[int, str],
    *,
    has_anchors: bool,
) -> str:
    """The source as HTML, with a <span> for each line.

    `classes` maps a CSS class to the number of the line that gets it. `attributes` maps a line's
    number to more attributes for its span, as HTML.
    """
    spans = []
    for number, line in enumerate(lines_of(source, syntax), start=1):
        anchor = f' id="L{number}"' if has_anchors else ""
        names = "".join(f" {name}" for name, marked in classes.items() if marked == number)
        spans.append(
            f'<span{anchor} class="line{names}"{attributes.get(number, "")}>{line}\n</span>'
        )
    return "".join(spans)
