"""Markdown's tables, where a bar in a formula or in code ends no cell, and no cell is dropped."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table

from problems.statements.latex.delimiters import formula_at

# Stands for a bar while the row is split. The text has no NULs: Markdown has replaced them.
HIDDEN_BAR = "\0"
BAR = re.compile(r"(?<!\\)\|")
RULE = re.compile(r"[-:|][-:| \t]+")
SPAN_START = re.compile(r"(?P<code>(?<!`)(`+)(?!`).*?(?<!`)\2(?!`))|\$+|\\.")


def inner_bars(row: str) -> list[int]:
    return [
        bar.start() for bar in BAR.finditer(row.rstrip()) if 0 < bar.start() < len(bar.string) - 1
    ]


def with_spans_whole(row: str, columns: int) -> str:
    """Hides the bars inside a row's formulas and code, so that they end no cell.

    Dollars in two cells are no formula, so a row that splits well is mostly left alone.
    """
    has_too_many = len(inner_bars(row)) >= columns
    pieces, done, position = [], 0, 0
    while found := SPAN_START.search(row, position):
        formula = formula_at(row, found.start(), len(row))
        position = formula.end if formula else found.end()
        span = row[found.start() : position]
        is_tight = row.startswith("| ") and not re.search(r"\s\||\|\s", span)
        if (formula or found["code"]) and (has_too_many or is_tight):
            pieces += [row[done : found.start()], BAR.sub(HIDDEN_BAR, span)]
            done = position
    return "".join([*pieces, row[done:]])


def with_surplus_joined(row: str, columns: int) -> str:
    """Cells beyond the header's become part of the last one."""
    characters = list(row)
    for position in inner_bars(row)[columns - 1 :]:
        if row[position:].strip("| \t"):
            characters[position] = HIDDEN_BAR
    return "".join(characters)


def whole_table(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    source = state.src

    def bounds(number: int) -> tuple[int, int]:
        return state.bMarks[number] + state.tShift[number], state.eMarks[number]

    rule = RULE.fullmatch(source, *bounds(line + 1)) if line + 1 < end_line else None
    if not rule or "|" not in source[slice(*bounds(line))]:
        return False
    columns, pieces, done = len(re.findall("-+", rule[0])), [], 0
    for number in range(line, line + 1 if silent else end_line):
        if state.isEmpty(number):
            break
        start, end = bounds(number)
        row = with_spans_whole(source[start:end], columns)
        pieces += [source[done:start], with_surplus_joined(row, columns) if number > line else row]
        done = end
    first = len(state.tokens)
    state.src = "".join([*pieces, source[done:]])
    is_table = table(state, line, end_line, silent)
    state.src = source
    for token in state.tokens[first:]:
        token.content = token.content.replace(HIDDEN_BAR, "|")
    return is_table


def tables_plugin(parser: MarkdownIt) -> None:
    parser.enable("table")
    parser.block.ruler.at("table", whole_table, {"alt": ["paragraph", "reference"]})
