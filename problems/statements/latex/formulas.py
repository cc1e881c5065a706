"""Formulas, rewritten in the LaTeX that math-core knows."""

import functools
import itertools
import re

from problems.statements.latex import tables, words
from problems.statements.latex.mathml import formula_fault
from problems.statements.latex.sources import brief
from problems.statements.latex.spans import Shape, Span
from problems.statements.latex.symbols import SYMBOLS
from problems.statements.latex.tokens import (
    Kind,
    Node,
    Nodes,
    command,
    joined,
    name_in,
    source_of,
    text,
)
from problems.statements.latex.tree import DISPLAY_OPENERS, Cursor, split
from problems.statements.latex.walker import Handler, Reader

# What to write instead of a command, with #1 and so on for its arguments.
REWRITES = {
    **dict.fromkeys(["allowbreak", "nobreak", "hfil", "hfill", "strut", "relax", "xspace"], ""),
    **dict.fromkeys(["protect", "nonumber", "notag", "oldstyle", "/", "-", "@", "*"], ""),
    **dict.fromkeys(["dotsb", "dotsi", "dotsm"], r"\cdots"),
    **dict.fromkeys(["dotsc", "dotso", "mathellipsis", "textellipsis"], r"\ldots"),
    **dict.fromkeys(["ensuremath", "smash", "vcenter", "mathnormal", "num", "numprint"], "{#1}"),
    **dict.fromkeys(["mathclap", "mathllap", "mathrlap"], "{#1}"),
    **dict.fromkeys(["mathbbm", "mathds"], r"\mathbb{#1}"),
    **dict.fromkeys(["nicefrac", "sfrac"], "{#1}/{#2}"),
    **dict.fromkeys(["lower", "raise", "mit", "em"], ""),
    **{name: rf"\operatorname{{{name}}}" for name in ("lcm", "argmin", "argmax", "sgn")},
    "Arrowvert": r"\Vert",
    "arrowvert": r"\vert",
    "bbox": "{#1}",
    "cancelto": r"\overset{#1}{\cancel{#2}}",
    "cases": r"\begin{cases}#1\end{cases}",
    "centerdot": r"\cdot",
    "cr": "\\\\",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "divides": r"\mid",
    "enskip": r"\enspace",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "intop": r"\int",
    "matrix": r"\begin{matrix}#1\end{matrix}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    "pmb": r"\boldsymbol{#1}",
    "smallint": r"\int",
    "smallsetminus": r"\setminus",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "varinjlim": r"\underrightarrow{\lim}",
    "varliminf": r"\liminf",
    "varlimsup": r"\limsup",
    "widecheck": r"\check{#1}",
    "widetilde": r"\tilde{#1}",
}
DROPPED_WITH_ARGUMENT = ("vspace", "leftroot", "uproot", "skew", "label", "tag")
TEXT_COMMANDS = {*words.FONT_COMMANDS, "text", "mbox", "hbox", "clap", "llap", "rlap", "href"}
TEXT_COMMANDS -= {"underline", "sout"}
TEXT_FONTS = {"code": "texttt", "strong": "textbf", "em": "textit"}
TEXT_ESCAPES = {character: f"\\{character}" for character in "#$%&_{}"}
TEXT_ESCAPES |= {"\\": r"\textbackslash ", "^": "\N{MODIFIER LETTER CIRCUMFLEX ACCENT}", "\n": " "}
TEXT_ESCAPES |= {"~": "\N{TILDE OPERATOR}", "\N{NO-BREAK SPACE}": "~"}
ALIGNED = ("align", "alignat", "alignedat", "flalign", "eqnarray", "split")
DISPLAYS = ("equation", "displaymath", "gather", "multline", *ALIGNED)
ROW_END, AMPERSAND = command("\\"), text("&")


def rewritten(reader: Reader, nodes: Nodes) -> str:
    cursor = Cursor(nodes)
    return joined(piece_of(reader, node, cursor) for node in cursor)


def piece_of(reader: Reader, node: Node, cursor: Cursor) -> str:
    match node.kind:
        case Kind.COMMAND:
            return rewritten_command(reader, node.text, cursor)
        case Kind.GROUP | Kind.FORMULA:
            return f"{{{rewritten(reader, node.children)}}}"
        case Kind.ENVIRONMENT:
            return environment(reader, node.text, Cursor(node.children))
        case Kind.CODE | Kind.LISTING:
            return as_math(reader.spans_of((node,)))
        case Kind.PARAMETER:
            return node.text.replace("#", "\\#")
    return node.text


def rewritten_command(reader: Reader, name: str, cursor: Cursor) -> str:
    if name in REWRITES:
        cursor.drop("o" if name in ("smash", "bbox") else "")
        if name in ("lower", "raise"):
            words.take_dimension(cursor)
        count = REWRITES[name].count("#")
        arguments = [rewritten(reader, cursor.argument()) for _ in range(count)]
        return re.sub(r"#(\d)", lambda found: arguments[int(found[1]) - 1], REWRITES[name])
    if name in TEXT_COMMANDS or name in ("ref", "eqref"):
        cursor.drop("m" if name == "href" else "")
        argument = Node(Kind.GROUP, "{", cursor.argument())
        opening = (command(name),) if name in words.COMMANDS and name != "href" else ()
        return as_math(reader.words_of((*opening, argument)))
    if name in DROPPED_WITH_ARGUMENT:
        cursor.drop("*m")
        return ""
    if name == "\\":
        words.skip_break_options(cursor)
    elif name in SYMBOLS and is_unknown(name):
        return as_math([Span(Shape.TEXT, SYMBOLS[name])])
    return f"\\{name}"


@functools.cache
def is_unknown(name: str) -> bool:
    return bool(formula_fault(f"\\{name}")) and bool(formula_fault(f"\\{name}{{x}}"))


def as_math(spans: list[Span]) -> str:
    """Writes spans for use inside a formula.

    As math-core allows no formula within \\text, the text stops for each.
    """
    pieces = []
    for (shape, marks), group in itertools.groupby(spans, lambda span: (span.shape, span.marks)):
        content = joined(span.text for span in group) if shape is Shape.FORMULA else ""
        if shape in (Shape.TEXT, Shape.LINE_BREAK):
            font = next((name for mark, name in TEXT_FONTS.items() if mark in marks), "text")
            characters = "".join(span.text for span in group)
            content = f"\\{font}{{{characters.translate(str.maketrans(TEXT_ESCAPES))}}}"
        pieces.append(content)
    is_one_text = len(pieces) == 1 and spans[0].shape is Shape.TEXT
    return pieces[0] if is_one_text else f"{{{joined(pieces)}}}"


def rows_of(name: str, cursor: Cursor) -> list[Nodes]:
    cursor.drop("m" if name.startswith(("alignat", "alignedat")) else "")
    rows: list[Nodes] = []
    for nodes in split(cursor.rest(), ROW_END):
        row = Cursor(nodes)
        if rows:
            words.skip_break_options(row)
        cells = split(row.rest(), AMPERSAND)
        # eqnarray has a column for the relation alone, which aligned lacks.
        if name.startswith("eqnarray") and len(cells) == 3:
            cells = [cells[0], cells[1] + cells[2]]
        rows.append(tuple(node for cell in cells for node in (AMPERSAND, *cell))[1:])
    return [row for row in rows if source_of(row)]


def environment(reader: Reader, name: str, cursor: Cursor) -> str:
    name, columns = name.removesuffix("*"), ""
    if name in DISPLAYS:
        return stacked(reader, name, rows_of(name, cursor), is_numbered=False)
    if name in ("array", "tabular"):
        cursor.option()
        given = cursor.argument()
        columns = source_of(given).replace(" ", "")
        columns = columns if re.fullmatch("[lcr|]+", columns) else tables.alignments_of(given)
        name, columns = "array", f"{{{columns}}}"
    name = name.replace("smallmatrix", "matrix")
    return f"\\begin{{{name}}}{columns}{rewritten(reader, cursor.rest())}\\end{{{name}}}"


def number_of(reader: Reader, row: Nodes, is_numbered: bool) -> str:
    cursor, tag, labels = Cursor(row), "", []
    for node in cursor:
        if node == command("tag"):
            cursor.star()
            tag = words.plain(reader, cursor.argument())
        elif node == command("label"):
            labels.append(name_in(cursor.argument()))
        elif node in (command("nonumber"), command("notag")):
            is_numbered = False
    number = brief(tag) or (str(reader.count("equation")) if is_numbered else "")
    reader.labels |= dict.fromkeys(labels, number)
    return number and as_math([Span(Shape.TEXT, f"({number})")])


def stacked(reader: Reader, name: str, rows: list[Nodes], is_numbered: bool) -> str:
    is_aligned = name in ALIGNED or any(AMPERSAND in row for row in rows)
    has_one_number = name in ("equation", "multline")
    lines = []
    for index, row in enumerate(rows, 1):
        line = rewritten(reader, row).strip()
        line += " " if line.endswith("\\") else ""
        is_due = is_numbered and (index == len(rows) or not has_one_number)
        if number := number_of(reader, row, is_due):
            padding = "&" * max(2, 3 - row.count(AMPERSAND))
            line += f" {padding} {number}" if is_aligned else f" \\qquad {number}"
        lines.append(line)
    if len(lines) <= 1 and not is_aligned:
        return "".join(lines)
    layout = "aligned" if is_aligned else "gathered"
    return f"\\begin{{{layout}}} " + " \\\\ ".join(lines) + f" \\end{{{layout}}}"


def checked(reader: Reader, latex: str) -> str:
    latex = re.sub(r"\s+", " ", latex, flags=re.ASCII)
    # Markdown wants no space before the closing dollar, and no backslash either.
    latex = re.sub(r"\\ ?$", lambda found: found[0] + "{}", latex).strip()
    if fault := latex and formula_fault(latex):
        reader.note(f"the formula {brief(latex)} cannot be shown: {brief(fault)}")
    return latex


def formula(reader: Reader, opener: str, cursor: Cursor) -> None:
    if opener in DISPLAY_OPENERS:
        display(reader, "displaymath", cursor)
    else:
        with reader.scope(reader.marks - {"code"}):
            reader.add(checked(reader, rewritten(reader, cursor.rest())), Shape.FORMULA)


def display(reader: Reader, name: str, cursor: Cursor) -> None:
    is_numbered = not name.endswith("*") and name != "displaymath"
    latex = stacked(reader, name.removesuffix("*"), rows_of(name, cursor), is_numbered)
    latex = checked(reader, latex)
    if reader.page.is_one_line:
        reader.add(latex, Shape.FORMULA)
    elif latex:
        reader.add_block(f"$${latex}$$")


def ensured(reader: Reader, name: str, cursor: Cursor) -> None:
    formula(reader, "$", Cursor(cursor.argument()))


COMMANDS: dict[str, Handler] = dict.fromkeys(["ensuremath", "num", "numprint"], ensured)
ENVIRONMENTS: dict[str, Handler] = {**dict.fromkeys(DISPLAYS, display), "math": formula}
