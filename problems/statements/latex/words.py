"""The commands that work within a paragraph: fonts, accents, links, references and spacing."""

import functools
import re
import unicodedata
from collections.abc import Callable
from urllib.parse import quote

from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexwalker import get_default_latex_context_db

from problems.definition import ProblemError
from problems.statements.latex.sources import brief
from problems.statements.latex.spans import LINK, Shape
from problems.statements.latex.symbols import ACCENTS, SYMBOLS
from problems.statements.latex.tokens import Kind, Nodes, name_in, source_of, text
from problems.statements.latex.tree import Cursor
from problems.statements.latex.walker import Handler, Reader

MAX_ADDRESS_CHARACTERS = 1000
MAX_FOOTNOTES = 200
MAX_TITLE_FORMULA_CHARACTERS = 100
# For each mark: the commands that take an argument, then those that last to the group's end. A
# minus takes the mark away.
FONTS = {
    "strong": ("textbf", "bf bfseries"),
    "em": ("textit textsl emph", "it itshape sl slshape em"),
    "code": ("texttt t path", "tt ttfamily"),
    "u": ("underline uline ul", ""),
    "s": ("sout st", ""),
    "sup": ("textsuperscript up", ""),
    "sub": ("textsubscript", ""),
    "small": ("", "tiny scriptsize footnotesize small"),
    "big": ("", "large Large LARGE huge Huge"),
    "caps": ("textsc", "sc scshape"),
    "-code": ("textrm textsf", "rmfamily sffamily"),
    "-em -caps": ("textup", "upshape"),
    "-strong": ("textmd", "mdseries"),
    "-small -big": ("", "normalsize"),
    "-strong -em -code -caps": ("textnormal", "rm sf normalfont"),
}
FONT_COMMANDS = {name: mark for mark, (names, _) in FONTS.items() for name in names.split()}
DECLARATIONS = {name: mark for mark, (_, names) in FONTS.items() for name in names.split()}
# Commands that only matter on paper, by the arguments that they take.
LAYOUT = {
    "": """noindent indent centering raggedright raggedleft relax protect xspace sloppy null
        ignorespaces unskip leavevmode smallskip medskip bigskip newpage clearpage vfill strut
        maketitle makeatletter makeatother frenchspacing nobreak allowbreak FloatBarrier
        begingroup endgroup global long displaystyle - / @ !""",
    "o": "pagebreak nopagebreak nolinebreak",
    "*m": "vspace enlargethispage",
    "m": """pagestyle thispagestyle hyphenation lstset hypersetup geometry usetikzlibrary tikzset
        selectlanguage author date index vphantom linespread""",
    "om": "documentclass usepackage captionsetup",
    "mm": "setlength addtolength",
    "mmm": "definecolor",
}
# Commands whose last argument is shown, keyed by the arguments that come before it.
BOXES = {
    "": "mbox hbox text fbox nolinkurl",
    "oo": "makebox framebox",
    "o": "shortstack makecell thead hyperref",
    "m": "foreignlanguage",
    "mo": "scalebox",
    "moo": "raisebox",
    "*mm": "resizebox",
    "ooom": "parbox",
}
UNSHOWN_BOXES = {"om": "textcolor colorbox rotatebox", "omm": "fcolorbox", "mo": "psscalebox"}
SIGNATURES = {
    name: signature
    for table in (LAYOUT, BOXES, UNSHOWN_BOXES)
    for signature, names in table.items()
    for name in names.split()
}
DIMENSION = re.compile(r"=?[-+\d.,]* ?(?:pt|cm|mm|in|em|ex|mu|\\[a-z]+)")

# The converter and its context are slow to build, so they are built once.
to_text: Callable[[str], str] = functools.partial(
    LatexNodes2Text().latex_to_text, latex_context=get_default_latex_context_db()
)


def changed(marks: frozenset[str], name: str, change: str) -> frozenset[str]:
    if change.startswith("-"):
        return marks - set(change.replace("-", "").split())
    if change in ("small", "big"):
        marks -= {"small", "big"}
    return marks ^ {"em"} if name in ("emph", "em") else marks | {change}


def font(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.read(cursor.argument(), changed(reader.marks, name, FONT_COMMANDS[name]))


def declaration(reader: Reader, name: str, cursor: Cursor) -> None:
    marks = changed(reader.marks, name, DECLARATIONS[name])
    # Polygon gives these an argument, and whoever writes one in LaTeX means the same.
    if cursor.is_at(Kind.GROUP) and cursor.waiting[-1].children:
        reader.read(cursor.argument(), marks)
    else:
        reader.marks = marks
        cursor.skip_spaces()


def plain(reader: Reader, nodes: Nodes) -> str:
    def characters(formula: str) -> str:
        is_simple = len(formula) <= MAX_TITLE_FORMULA_CHARACTERS
        try:
            return to_text(formula) if is_simple else formula
        except (LookupError, TypeError, ValueError, AttributeError):
            # pylatexenc fails in these ways on a command that lacks an argument.
            return formula

    return "".join(
        characters(span.text) if span.shape is Shape.FORMULA else span.text
        for span in reader.words_of(nodes)
    )


def title(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.skip_spaces()
    if cursor.is_at(Kind.GROUP):
        written = " ".join(plain(reader, cursor.argument()).split())
        reader.title = written if name == "problemname" else reader.title or written


def accent(reader: Reader, name: str, cursor: Cursor) -> None:
    letters = plain(reader, cursor.argument()).strip()
    first = {SYMBOLS["i"]: "i", SYMBOLS["j"]: "j"}.get(letters[:1], letters[:1])
    if first:
        reader.add(unicodedata.normalize("NFC", first + ACCENTS[name]) + letters[1:])
    elif not name.isalpha():
        reader.add(name)


def link(reader: Reader, name: str, cursor: Cursor) -> None:
    written = name_in(cursor.argument())
    address = quote(written, safe="%/:?#[]@!&'+,;=~*$")
    if address.startswith("www."):
        address = f"https://{address}"
    marks = frozenset(mark for mark in reader.marks if not mark.startswith(LINK))
    if re.match("https?://|mailto:", address) and len(address) <= MAX_ADDRESS_CHARACTERS:
        marks |= {LINK + address}
    else:
        reader.note(f"the link to {brief(written)} is not a web address, so only its text is shown")
    reader.read(cursor.argument() if name == "href" else (text(written),), marks)


def footnote(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.option()
    if name == "footnotetext" and "" in reader.footnotes:
        index = reader.footnotes.index("")
    else:
        index = len(reader.footnotes)
        if index == MAX_FOOTNOTES:
            raise ProblemError(f"the statement has over {MAX_FOOTNOTES} footnotes")
        reader.footnotes.append("")
        with reader.scope(frozenset()):
            reader.add(f"[^{index + 1}]", Shape.FOOTNOTE)
    if name != "footnotemark":
        reader.footnotes[index] = reader.markdown_of(cursor.argument(), frozenset())


def label(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.labels[name_in(cursor.argument())] = reader.last_number


def reference(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.star()
    number = reader.number_of(name_in(cursor.argument()))
    if name not in ("ref", "eqref"):
        reader.note(f"\\{name} gives only a number")
    reader.add(f"({number})" if name == "eqref" else number)


def line_break(reader: Reader, name: str, cursor: Cursor) -> None:
    skip_break_options(cursor)
    reader.line_break()


def skip_break_options(cursor: Cursor) -> None:
    cursor.star()
    option = None if cursor.is_at(Kind.SPACE) else cursor.option()
    # The next line may simply begin with a bracket.
    if option is not None and not DIMENSION.fullmatch(source_of(option)):
        cursor.waiting += reversed((text("["), *option, text("]")))


def take_dimension(cursor: Cursor) -> str:
    """Consumes a length that has no braces around it, as in \\vskip 1.5cm."""
    cursor.skip_spaces()
    for count in range(1, 8):
        if DIMENSION.fullmatch(written := source_of(cursor.waiting[: -count - 1 : -1])):
            del cursor.waiting[-count:]
            return written
    return ""


def gap(reader: Reader, name: str, cursor: Cursor) -> None:
    if name in ("hspace", "phantom", "hphantom"):
        cursor.drop("*m")
    elif name not in ("hfill", "hfil"):
        take_dimension(cursor)
    reader.space()


def layout(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.drop(SIGNATURES[name])


def box(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.drop(SIGNATURES[name])
    if "color" in name or name == "rotatebox":
        reader.note("colours are not shown" if "color" in name else "nothing is shown rotated")
    reader.read(cursor.argument())


def colour(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.drop("om")
    reader.note("colours are not shown")


def counter(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.drop("mm")
    reader.note(f"\\{name} is not followed, so numbers may differ")


def quotation(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.read((text("``"), *cursor.argument(), text("''")))


def character(reader: Reader, name: str, cursor: Cursor) -> None:
    code = name_in(cursor.argument() if name == "symbol" else cursor.waiting[-1:])
    if re.fullmatch("[0-9]{2,3}", code) and chr(int(code)).isprintable():
        if name == "char":
            next(cursor)
        reader.add(chr(int(code)))
    else:
        reader.note(f"\\{name} is only understood with a decimal number")


COMMANDS: dict[str, Handler] = {
    **dict.fromkeys(FONT_COMMANDS, font),
    **dict.fromkeys(DECLARATIONS, declaration),
    **dict.fromkeys(ACCENTS, accent),
    **dict.fromkeys(SIGNATURES, box),
    **dict.fromkeys(" ".join(LAYOUT.values()).split(), layout),
    **dict.fromkeys(["problemname", "title"], title),
    **dict.fromkeys(["url", "href"], link),
    **dict.fromkeys(["footnote", "footnotemark", "footnotetext"], footnote),
    **dict.fromkeys(["ref", "eqref", "autoref", "cref", "Cref"], reference),
    **dict.fromkeys(["\\", "newline", "linebreak", "break"], line_break),
    **dict.fromkeys(["hspace", "phantom", "hphantom", "hfill", "hfil"], gap),
    **dict.fromkeys(["hskip", "vskip", "kern", "parindent", "parskip", "itemsep"], gap),
    **dict.fromkeys(["color", "cellcolor", "rowcolor"], colour),
    **dict.fromkeys(["char", "symbol"], character),
    **dict.fromkeys(["setcounter", "addtocounter"], counter),
    "problemyamlname": lambda reader, name, cursor: None,
    "par": lambda reader, name, cursor: reader.end_paragraph(),
    "label": label,
    "enquote": quotation,
}
