"""Turns a statement in LaTeX into Markdown, without TeX."""

import copy
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from problems.definition import ProblemError
from problems.statements.latex import blocks, figures, formulas, tables, words
from problems.statements.latex.macros import Expander
from problems.statements.latex.sources import Sources
from problems.statements.latex.tokens import Kind, Nodes
from problems.statements.latex.tree import Nester
from problems.statements.latex.walker import Reader, Vocabulary

MAX_MARKDOWN_CHARACTERS = 1_000_000
PLAIN_TITLE = re.compile(r"^[ \t]*%%[ \t]*plainproblemname:(.*)", re.MULTILINE)
VOCABULARY = Vocabulary(
    words.COMMANDS | blocks.COMMANDS | figures.COMMANDS | formulas.COMMANDS,
    blocks.ENVIRONMENTS | figures.ENVIRONMENTS | tables.ENVIRONMENTS | formulas.ENVIRONMENTS,
    formulas.formula,
    blocks.listing,
)


@dataclass(frozen=True)
class Converted:
    # Empty if the statement gives none.
    title: str
    markdown: str
    # The picture files, keyed by the names that the Markdown uses. A PDF's name ends in .png.
    pictures: dict[str, Path]
    # A sentence for each thing that is not shown faithfully.
    notes: tuple[str, ...]


def convert(
    source: str, find_file: Callable[[str], Path | None], constants: Mapping[str, str] = {}
) -> Converted:
    """Converts a statement.

    Other files are reached only by `find_file`, which gives None if absent.
    """
    sources = Sources(find_file)
    source = sources.admit(source)
    nodes = Nester(sources).nest(Expander(sources, constants).expand(source))
    # As in LaTeX, a first run finds the numbers that references stand for.
    reader = read(nodes, sources, {})
    if reader.labels:
        reader = read(nodes, sources, reader.labels)
    footnotes = (
        blocks.hanging(f"[^{number}]:", footnote, 4)
        for number, footnote in enumerate(reader.footnotes, 1)
    )
    markdown = "\n\n".join([*reader.whole.blocks, *footnotes])
    if len(markdown) > MAX_MARKDOWN_CHARACTERS:
        raise ProblemError(f"the statement comes to over {MAX_MARKDOWN_CHARACTERS:,} characters")
    plain_title = PLAIN_TITLE.search(source)
    return Converted(
        (plain_title and plain_title[1].strip()) or reader.title,
        markdown and f"{markdown}\n",
        {name: path for path, name in reader.pictures.items()},
        tuple(reader.sources.notes),
    )


def read(nodes: Nodes, sources: Sources, labels: Mapping[str, str]) -> Reader:
    own_sources = copy.copy(sources)
    own_sources.notes = [*sources.notes]
    reader = Reader(VOCABULARY, own_sources, labels)
    for index, node in enumerate(nodes):
        if (node.kind, node.text) == (Kind.ENVIRONMENT, "document"):
            # A preamble shows nothing, but it may give the title or the pictures' folder.
            reader.markdown_of(nodes[:index])
            nodes = node.children
            break
    reader.read(nodes)
    reader.end_paragraph()
    return reader
