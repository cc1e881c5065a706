"""Markdown's rules for formulas."""

import html
import re
from collections.abc import Sequence
from contextlib import suppress

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from math_core import LatexError

from problems.definition import ProblemError
from problems.statements.latex.converter import convert
from problems.statements.latex.delimiters import GROUP, PHRASE, formula_at
from problems.statements.latex.mathml import (
    DEFINITION,
    MAX_FORMULA_CHARACTERS,
    mathml_of,
    reason_of,
)

DOLLARS = re.compile(r"\$+")
PUNCTUATED_FORMULA = re.compile(r'(\(?)<span class="formula">(<math>.*?</math>)</span>([).,:;]*)')


def lenient_mathml(latex: str, is_display: bool) -> str:
    """A formula as MathML.

    If math-core refuses it, the LaTeX converter rewrites it first, as that knows \\mbox, \\substack
    and more.
    """
    try:
        return mathml_of(latex, is_display)
    except LatexError:
        if len(latex) > MAX_FORMULA_CHARACTERS or DEFINITION.search(latex):
            raise
        with suppress(ProblemError):
            converted = convert(f"\\[{latex}\\]", lambda name: None)
            if found := re.fullmatch(r"\$\$(.*)\$\$\n", converted.markdown):
                mathml = mathml_of(found[1], is_display)
                if not converted.notes:
                    return mathml
        raise


def formula_html(latex: str, *, is_display: bool) -> str:
    latex = latex.strip()
    try:
        mathml = lenient_mathml(latex, is_display)
    except LatexError as error:
        return f"<code>{html.escape(latex)}</code> <small>({html.escape(reason_of(error))})</small>"
    return mathml if is_display else f'<span class="formula">{mathml}</span>'


def with_punctuation_kept(page: str) -> str:
    """Stops browsers from breaking the line between a formula and the punctuation beside it."""
    return PUNCTUATED_FORMULA.sub(r'<span class="unbroken">\1\2\3</span>', page)


def inline_formula(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if state.src[start] not in "$\\":
        return False
    if formula := formula_at(state.src, start, state.posMax):
        kind, state.pos = "formula", formula.end
    elif dollars := DOLLARS.match(state.src, start, state.posMax):
        # Take the whole run of dollars, or the last would be tried as an opener.
        kind, state.pos = "text", dollars.end()
    else:
        return False
    if not silent:
        token = state.push(kind, "", 0)
        token.content = state.src[start : state.pos]
        token.meta = {"formula": formula}
    return True


def block_formula(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """The rule for a formula on lines of its own.

    Those lines may look like a list, or like a heading's underline.
    """
    start = state.bMarks[line] + state.tShift[line]
    if state.src[start : start + 1] not in ("$", "\\") or state.is_code_block(line):
        return False
    # Within a paragraph, these dollars may close a formula.
    if silent and state.src.count("$$", state.bMarks[state.line], start) % 2:
        return False
    found = formula_at(state.src, start, state.eMarks[end_line - 1])
    if not found or not found.is_display:
        return False
    last = line + state.src.count("\n", start, found.end)
    # Find the formula again, without the marks of any quotation around it.
    text = state.getLines(line, last + 1, state.blkIndent, False).strip()
    formula = formula_at(text, 0, len(text))
    if not formula or formula.end < len(text):
        return False
    is_interrupted = any(map(state.isEmpty, range(line, last)))
    if is_interrupted and PHRASE.search(GROUP.sub("", formula.latex)):
        return False  # It was never closed: its seeming end opens the next formula.
    if not silent:
        token = state.push("formula", "", 0)
        token.content, token.meta, token.block = text, {"formula": formula}, True
        state.line = last + 1
    return True


def render_formula(renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: object) -> str:
    formula = tokens[index].meta["formula"]
    shown = formula_html(formula.latex, is_display=formula.is_display)
    return f"<div>{shown}</div>\n" if tokens[index].block else shown


def formulas_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("escape", "formula", inline_formula)
    parser.block.ruler.before("fence", "formula", block_formula, {"alt": ["paragraph"]})
    parser.add_render_rule("formula", render_formula)
