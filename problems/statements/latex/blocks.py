"""Headings, lists, quotations, listings and the places of samples."""

import re
import textwrap

from problems.statements.latex import spans
from problems.statements.latex.spans import Span
from problems.statements.latex.tokens import SPACE, Kind, Node, Nodes, command, name_in, source_of
from problems.statements.latex.tree import Cursor, split
from problems.statements.latex.walker import Handler, Page, Reader
from problems.statements.latex.words import DECLARATIONS, changed

HEADING_LEVELS = {"section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 4}
# The commands of Polygon's style sheet.
FIXED_HEADINGS = {
    "InputFile": "Input",
    "OutputFile": "Output",
    "Interaction": "Interaction",
    "Scoring": "Scoring",
    "Note": "Note",
    "Notes": "Notes",
    "Explanation": "Explanation",
}
# Environments that only place their content, by the arguments that they take.
PLACEMENTS = dict.fromkeys(["center", "centering", "flushleft", "flushright", "samepage"], "")
PLACEMENTS |= {"document": "", "multicols": "m", "otherlanguage": "m", "spacing": "m", "CJK": "mm"}
# How enumitem and the enumerate package ask for letters or Roman numerals.
LIST_STYLE = re.compile(r"\\(alph|Alph|roman|Roman)\b|^\W*([aAiI])\W*$")
LIST_TYPES = {"alph": "a", "Alph": "A", "roman": "i", "Roman": "I"}


def hanging(marker: str, markdown: str, indent: int) -> str:
    first, *others = markdown.split("\n")
    lines = [f"{marker} {first}".rstrip(), *(line and " " * indent + line for line in others)]
    return "\n".join(lines)


def heading(reader: Reader, name: str, cursor: Cursor) -> None:
    is_numbered = not cursor.star()
    cursor.option()
    if is_numbered:
        reader.count(name)
    words = spans.one_line(without_bold(reader.spans_of(cursor.argument())))
    words = re.sub(r"(?<!\S)#+$", r"\\\g<0>", words)
    reader.add_block(words and f"{'#' * HEADING_LEVELS[name]} {words}")


def without_bold(line: list[Span]) -> list[Span]:
    return [span._replace(marks=span.marks - {"strong"}) for span in line]


def fixed_heading(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.add_block(f"## {FIXED_HEADINGS[name]}")


def section(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.add_block(f"## {name.removesuffix('*')}")
    reader.read(cursor.rest())
    reader.end_paragraph()


def placement(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.drop(PLACEMENTS[name.removesuffix("*")])
    reader.end_paragraph()
    reader.read(cursor.rest())
    reader.end_paragraph()


def font(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.read(cursor.rest(), changed(reader.marks, name, DECLARATIONS[name.removesuffix("*")]))


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def quotation(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.add_block(quoted(reader.markdown_of(cursor.rest())))


def epigraph(reader: Reader, name: str, cursor: Cursor) -> None:
    words, author = reader.markdown_of(cursor.argument()), reader.markdown_of(cursor.argument())
    reader.add_block(quoted(f"{words}\n\n— {author.lstrip('—– ')}" if author else words))


def item_of(reader: Reader, nodes: Nodes, is_described: bool) -> tuple[str, bool]:
    """An item's Markdown, and whether it can do without blank lines around it."""
    cursor = Cursor(nodes)
    page = Page()
    if label := cursor.option():
        term = (command("textbf"),) if is_described else ()
        reader.page_of((*term, Node(Kind.GROUP, "{", label), SPACE), page)
    reader.page_of(cursor.rest(), page)
    markdown = reader.finished(page)
    # A list within the item may follow its first paragraph directly.
    is_pair = len(page.blocks) == 2 and not spans.trimmed(page.spans) and markdown[0] not in "<|"
    if is_pair and page.blocks[1].startswith(("- ", "1. ")) and markdown.count("\n\n") == 1:
        markdown = "\n".join(page.blocks)
    return markdown, "\n\n" not in markdown


def itemised(reader: Reader, name: str, cursor: Cursor) -> None:
    options = source_of(cursor.option() or ())
    before, *parts = split(cursor.rest(), command("item"))
    reader.end_paragraph()
    # Not in a scope of its own, so that a font chosen here holds for the items.
    for node in (leading := Cursor(before)):
        reader.read_node(node, leading)
    reader.end_paragraph()
    is_numbered = "enum" in name
    start = int(found[1]) if (found := re.search(r"start ?= ?([0-9]{1,6})", options)) else 1
    style = LIST_STYLE.search(options) if is_numbered else None
    items = []
    for number, part in enumerate(parts, start):
        if is_numbered:
            reader.last_number = str(number)
        items.append(item_of(reader, part, name == "description"))
    if style:
        rows = "\n".join(spans.element("li", "", item) for item, _ in items)
        reader.add_block(f'<ol type="{style[2] or LIST_TYPES[style[1]]}">\n{rows}\n</ol>')
        return
    markers = [f"{start + index}." if is_numbered else "-" for index in range(len(items))]
    written = (hanging(m, item, len(m) + 1) for m, (item, _) in zip(markers, items, strict=True))
    # Markdown would join two lists that have nothing between them.
    if reader.page.blocks and re.match(r"\d+\. " if is_numbered else "- ", reader.page.blocks[-1]):
        reader.add_block(spans.SEPARATOR)
    reader.add_block(("\n" if all(is_tight for _, is_tight in items) else "\n\n").join(written))


def stray_item(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.note("an \\item that is not directly in a list is shown as a paragraph")
    reader.end_paragraph()


def listing(reader: Reader, code: str, options: str) -> None:
    found = re.search(r"(?:language ?= ?\{?|^ *(?:\[.*\])?\{)([\w+#-]+)", options)
    if re.search("caption|firstline|lastline|linerange|escape", options):
        reader.note("a listing is shown whole and as typed, without its options")
    code = textwrap.dedent(re.sub(r"\A[ \t]*\n", "", code)).rstrip()
    fence = spans.fence_for(code, 3)
    reader.add_block(f"{fence}{found[1].lower() if found else ''}\n{code}\n{fence}")


def listed_file(reader: Reader, name: str, cursor: Cursor) -> None:
    options = source_of(cursor.option() or ())
    if name == "inputminted":
        options = f"language={name_in(cursor.argument())}"
    if code := reader.sources.read(name_in(cursor.argument())):
        listing(reader, code, options)


def sample_marker(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.sample_markers.append(f"{{{{{name}}}}}")
    reader.end_paragraph()


def rule(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.drop("omm" if name == "rule" else "")
    if reader.page is reader.whole:
        reader.add_block("---")


COMMANDS: dict[str, Handler] = {
    **dict.fromkeys(HEADING_LEVELS, heading),
    **dict.fromkeys(FIXED_HEADINGS, fixed_heading),
    **dict.fromkeys(["lstinputlisting", "verbatiminput", "inputminted"], listed_file),
    **dict.fromkeys(["nextsample", "remainingsamples"], sample_marker),
    **dict.fromkeys(["rule", "hrule", "hrulefill"], rule),
    "centerline": lambda reader, name, cursor: placement(
        reader, "center", Cursor(cursor.argument())
    ),
    "epigraph": epigraph,
    "item": stray_item,
}
ENVIRONMENTS: dict[str, Handler] = {
    **dict.fromkeys(DECLARATIONS, font),
    **dict.fromkeys(PLACEMENTS, placement),
    **dict.fromkeys(["Input", "Output", "Interaction"], section),
    **dict.fromkeys(["quote", "quotation", "verse"], quotation),
    **dict.fromkeys(
        ["itemize", "enumerate", "description", "compactitem", "compactenum"], itemised
    ),
}
