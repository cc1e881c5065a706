"""Walks the nested LaTeX, keeping track of the font and of the paragraph being written."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from problems.statements.latex import spans
from problems.statements.latex.sources import Sources, brief
from problems.statements.latex.spans import Shape, Span
from problems.statements.latex.symbols import LIGATURES, SYMBOLS
from problems.statements.latex.tokens import Kind, Node, Nodes
from problems.statements.latex.tree import Cursor

# Handles a command or environment, given its name and a cursor over what follows or lies within it.
Handler = Callable[["Reader", str, Cursor], None]


@dataclass(frozen=True)
class Vocabulary:
    commands: Mapping[str, Handler]
    environments: Mapping[str, Handler]
    formula: Handler
    listing: Callable[["Reader", str, str], None]


@dataclass
class Page:
    """The whole statement, or a part of it that holds blocks of its own."""

    # Whether blocks cannot go here, as in a heading. Paragraphs then become lines.
    is_one_line: bool = False
    blocks: list[str] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)


@dataclass
class Frame:
    """A figure, a table or a part of one, to which a caption belongs."""

    counter: str
    width_px: float
    captions: list[str] = field(default_factory=list)


class Reader:
    def __init__(self, vocabulary: Vocabulary, sources: Sources, known: Mapping[str, str]) -> None:
        """`known` has the labels of an earlier reading, for references that point ahead."""
        self.vocabulary = vocabulary
        self.sources = sources
        self.note = sources.note
        self.page = self.whole = Page()
        self.marks: frozenset[str] = frozenset()
        self.title = ""
        self.footnotes: list[str] = []
        self.sample_markers: list[str] = []
        self.pictures: dict[Path, str] = {}
        self.picture_folders = [""]
        self.pixels_per_cm: float | None = None
        self.frames: list[Frame] = []
        self.counters: dict[str, int] = {}
        self.last_number = ""
        self.labels: dict[str, str] = {}
        self.known_labels = known

    def read(self, nodes: Nodes, marks: frozenset[str] | None = None) -> None:
        with self.scope(marks):
            cursor = Cursor(nodes)
            for node in cursor:
                self.read_node(node, cursor)

    @contextlib.contextmanager
    def scope(self, marks: frozenset[str] | None = None) -> Iterator[None]:
        outer = self.marks
        self.marks = outer if marks is None else marks
        yield
        self.marks = outer

    def read_node(self, node: Node, cursor: Cursor) -> None:
        match node.kind:
            case Kind.SPACE:
                self.space()
            case Kind.BLANK_LINE:
                self.end_paragraph()
            case Kind.GROUP:
                self.read(node.children)
            case Kind.CODE:
                with self.scope(self.marks | {"code"}):
                    self.add(node.text)
            case Kind.LISTING:
                self.vocabulary.listing(self, node.text, node.children[0].text)
            case Kind.FORMULA:
                self.vocabulary.formula(self, node.text, Cursor(node.children))
            case Kind.ENVIRONMENT:
                self.read_environment(node)
            case Kind.COMMAND:
                self.read_command(node.text, cursor)
            case _ if "code" in self.marks and node.text != "~":
                self.add(node.text)
            case _:
                self.add(LIGATURES.get(node.text, node.text))

    def read_environment(self, node: Node) -> None:
        name = node.text.removesuffix("*")
        if handler := self.vocabulary.environments.get(name):
            with self.scope():
                handler(self, node.text, Cursor(node.children))
        else:
            self.note(f"the environment {brief(node.text)} is unknown, so only its text is shown")
            self.end_paragraph()
            self.read(node.children)
            self.end_paragraph()

    def read_command(self, name: str, cursor: Cursor) -> None:
        if handler := self.vocabulary.commands.get(name):
            handler(self, name, cursor)
        elif name in SYMBOLS:
            self.add(SYMBOLS[name])
            if name.isalpha() and not name.endswith(("dots", "ellipsis", "TeX")):
                cursor.skip_spaces()
        else:
            self.note(f"the command \\{brief(name)} is unknown and is left out")

    def add(self, text: str, shape: Shape = Shape.TEXT) -> None:
        if text:
            self.page.spans.append(Span(shape, text, self.marks))

    def space(self) -> None:
        if not self.page.spans or self.page.spans[-1].text not in (" ", "\n"):
            self.add(" ")

    def line_break(self) -> None:
        if self.page.spans and self.page.spans[-1].shape is not Shape.LINE_BREAK:
            self.add("\n", Shape.LINE_BREAK)

    def end_paragraph(self) -> None:
        if self.page.is_one_line:
            self.line_break()
        elif self.page.spans:
            written = spans.paragraph(spans.with_inline_pictures(self.page.spans))
            self.page.spans = []
            self.page.blocks += filter(None, [written])
        # Samples cut the page in two, which cannot be done inside a list or a figure.
        if self.page is self.whole:
            self.page.blocks += self.sample_markers
            self.sample_markers = []

    def add_block(self, markdown: str) -> None:
        waiting, self.sample_markers = self.sample_markers, []
        self.end_paragraph()
        self.sample_markers = waiting
        if self.page.is_one_line:
            self.note("a list, table or listing inside a heading or a formula is left out")
        elif markdown:
            self.page.blocks.append(markdown)
        self.end_paragraph()

    def page_of(self, nodes: Nodes, page: Page, marks: frozenset[str] | None = None) -> Page:
        outer, self.page = self.page, page
        self.read(nodes, marks)
        self.page = outer
        return page

    def finished(self, page: Page) -> str:
        last = spans.paragraph(spans.with_inline_pictures(page.spans))
        return "\n\n".join(filter(None, [*page.blocks, last]))

    def markdown_of(self, nodes: Nodes, marks: frozenset[str] | None = None) -> str:
        return self.finished(self.page_of(nodes, Page(), marks))

    def spans_of(self, nodes: Nodes) -> list[Span]:
        return self.page_of(nodes, Page(is_one_line=True), frozenset()).spans

    def words_of(self, nodes: Nodes) -> list[Span]:
        """Spans without pictures or footnotes, for a title or formula, which is not Markdown."""
        line = self.spans_of(nodes)
        kept = [span for span in line if span.shape not in (Shape.PICTURE, Shape.FOOTNOTE)]
        if len(kept) < len(line):
            self.note("a picture or footnote inside the title or a formula is left out")
        return kept

    def count(self, counter: str) -> int:
        self.counters[counter] = self.counters.get(counter, 0) + 1
        self.last_number = str(self.counters[counter])
        return self.counters[counter]

    def number_of(self, label: str) -> str:
        number = self.known_labels.get(label)
        if not number:
            self.note(f"the label {brief(label)} is not defined")
        return number or "??"
