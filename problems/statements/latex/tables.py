"""Tables: in Markdown where it can say them, and otherwise in HTML."""

import re
from dataclasses import dataclass, field

from problems.definition import ProblemError
from problems.statements.latex import spans
from problems.statements.latex.blocks import without_bold
from problems.statements.latex.tokens import Kind, Nodes, command, name_in, text
from problems.statements.latex.tree import Cursor, split
from problems.statements.latex.walker import Handler, Page, Reader
from problems.statements.latex.words import skip_break_options

MAX_COLUMNS = 100
MAX_SPANNED = 100
RULES = {"hline": "", "toprule": "o", "midrule": "o", "bottomrule": "o", "cline": "m"}
RULES |= {"cmidrule": "m", "hhline": "m", "addlinespace": "o", "endhead": "", "noalign": "m"}
# The arguments that come before each environment's columns, as Cursor.drop spells them.
SIGNATURES = {"tabular": "o", "longtable": "o", "tabular*": "mo", "tabularx": "mo"}
ALIGNMENT_ROW = {"l": "---", "c": ":-:", "r": "--:"}
STYLES = {"l": "", "c": ' style="text-align:center"', "r": ' style="text-align:right"'}


@dataclass
class Cell:
    alignment: str
    page: Page = field(default_factory=Page)
    columns: int = 1
    rows: int = 1

    @property
    def is_empty(self) -> bool:
        return not self.page.blocks and not spans.trimmed(self.page.spans)


def alignments_of(columns: Nodes) -> str:
    """One of l, c and r for each column."""
    found = ""
    cursor = Cursor(columns)
    for node in cursor:
        if node == text("*"):
            times = small_number(cursor.argument(), MAX_COLUMNS)
            found += times * alignments_of(cursor.argument())
        elif node.kind is Kind.TEXT:
            found += re.sub("[^lcr]", "l", re.sub("[^a-z]", "", node.text.lower()))
        found = found[:MAX_COLUMNS]
    return found


def small_number(nodes: Nodes, most: int) -> int:
    written = name_in(nodes)
    return max(-most, min(int(written), most)) if re.fullmatch("-?[0-9]{1,9}", written) else 1


def skip_rules(cursor: Cursor) -> bool:
    is_ruled = False
    while cursor.waiting:
        node = cursor.waiting[-1]
        is_rule = node.kind is Kind.COMMAND and node.text in RULES
        if not is_rule and node.kind not in (Kind.SPACE, Kind.BLANK_LINE):
            break
        next(cursor)
        if node == command("cmidrule"):
            cursor.option("()")
        cursor.drop(RULES[node.text] if is_rule else "")
        is_ruled |= is_rule
    return is_ruled


def cell_of(reader: Reader, nodes: Nodes, cell: Cell) -> Cell:
    cursor = Cursor(nodes)
    skip_rules(cursor)
    if cursor.skip(command("multicolumn")) or cursor.skip(command("multicol")):
        cell.columns = max(1, small_number(cursor.argument(), MAX_SPANNED))
        cell.alignment = alignments_of(cursor.argument())[:1] or "l"
        cursor = Cursor((*cursor.argument(), *cursor.rest()))
        cursor.skip_spaces()
    if cursor.skip(command("multirow")):
        cursor.option()
        cell.rows = small_number(cursor.argument(), MAX_SPANNED) or 1
        cursor.drop("omo")
    reader.page_of(cursor.rest(), cell.page)
    return cell


def table(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.drop(SIGNATURES.get(name, "o"))
    alignments = alignments_of(cursor.argument())
    rows: list[dict[int, Cell]] = []
    ruled_above = []
    for line in split(cursor.rest(), command("\\"), command("tabularnewline")):
        cursor = Cursor(line)
        skip_break_options(cursor)
        ruled_above.append(skip_rules(cursor))
        if not cursor.waiting:
            continue
        rows.append({})
        column = 0
        for nodes in split(cursor.rest(), text("&")):
            cell = cell_of(reader, nodes, Cell(alignments[column : column + 1] or "l"))
            rows[-1][column] = cell
            column += cell.columns
            if column > MAX_COLUMNS:
                raise ProblemError(f"the statement has a table of over {MAX_COLUMNS} columns")
    if not rows:
        return
    cells = [cell for row in rows for cell in row.values()]
    # A table of one column inside another is the usual way to break a cell's line.
    if reader.page is not reader.whole and len(alignments) == 1 and is_simple(cells):
        for cell in cells:
            reader.line_break()
            reader.page.spans += spans.trimmed(cell.page.spans)
        return
    has_header = len(rows) > 1 and ruled_above[1] and is_header(rows[0], all(ruled_above[1:-1]))
    if has_header:
        for cell in rows[0].values():
            cell.page.spans = without_bold(cell.page.spans)
    if is_simple(cells):
        reader.add_block(as_markdown(rows, alignments, has_header))
    else:
        reader.add_block(as_html(reader, rows, has_header))


def is_simple(cells: list[Cell]) -> bool:
    return all(cell.columns == cell.rows == 1 and not cell.page.blocks for cell in cells)


def is_header(row: dict[int, Cell], is_all_ruled: bool) -> bool:
    """Whether a first row is a header. If every row has a rule under it, it must have words."""
    words = (span.text for cell in row.values() for span in cell.page.spans)
    return not is_all_ruled or any(re.search(r"[^\W\d_]", word) for word in words)


def as_markdown(rows: list[dict[int, Cell]], alignments: str, has_header: bool) -> str:
    def written(cell: Cell) -> str:
        return spans.one_line(cell.page.spans).replace("|", "\\|")

    width = max(map(len, rows))
    lines = [[written(cell) for cell in row.values()] for row in rows]
    header = lines.pop(0) if has_header else []
    header += [""] * (width - len(header))
    rule = [ALIGNMENT_ROW[alignment] for alignment in alignments.ljust(width, "l")[:width]]
    return "\n".join(f"| {' | '.join(line)} |" for line in (header, rule, *lines))


def merge_rows(rows: list[dict[int, Cell]]) -> None:
    """Removes the empty cells that a \\multirow covers, which LaTeX has and HTML does not."""
    for index, row in enumerate(rows):
        for column, cell in list(row.items()):
            step, wanted, cell.rows = (1 if cell.rows > 0 else -1), abs(cell.rows), 1
            while cell.rows < wanted and 0 <= (other := index + step * cell.rows) < len(rows):
                places = [p for p in range(column, column + cell.columns) if p in rows[other]]
                if not all(rows[other][place].is_empty for place in places):
                    break
                for place in places:
                    del rows[other][place]
                cell.rows += 1
            if step < 0:
                rows[index - cell.rows + 1][column] = row.pop(column)


def as_html(reader: Reader, rows: list[dict[int, Cell]], has_header: bool) -> str:
    merge_rows(rows)
    lines = ["<table>"]
    for index, row in enumerate(rows):
        lines.append("<tr>")
        for _, cell in sorted(row.items()):
            extents = {"colspan": cell.columns, "rowspan": cell.rows}
            attributes = "".join(f' {name}="{n}"' for name, n in extents.items() if n > 1)
            tag = "th" if has_header and index == 0 else "td"
            content = reader.finished(cell.page)
            lines.append(spans.element(tag, attributes + STYLES[cell.alignment], content))
        lines.append("</tr>")
    return "\n".join([*lines, "</table>"])


ENVIRONMENTS: dict[str, Handler] = dict.fromkeys(SIGNATURES, table)
