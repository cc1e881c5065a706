"""The statements and the tutorial of a Polygon package."""

import dataclasses
import json
from pathlib import Path
from typing import Any

from problems.definition import Case, ProblemError, Translation
from problems.packages.config import Config
from problems.packages.polygon.descriptor import Descriptor
from problems.packages.texts import Writings
from problems.packages.tree import MAX_TEXT_BYTES, Tree

CODES = """afrikaans af albanian sq arabic ar armenian hy azerbaijani az belarusian be bengali bn
    bosnian bs bulgarian bg catalan ca chinese zh croatian hr czech cs danish da dutch nl english
    en estonian et finnish fi french fr georgian ka german de greek el hebrew he hindi hi hungarian
    hu icelandic is indonesian id italian it japanese ja kazakh kk korean ko kyrgyz ky latvian lv
    lithuanian lt macedonian mk malay ms mongolian mn norwegian no persian fa polish pl portuguese
    pt romanian ro russian ru serbian sr slovak sk slovene sl spanish es swedish sv tajik tg thai
    th turkish tr ukrainian uk uzbek uz vietnamese vi"""
CODE_OF = dict(zip(CODES.split()[::2], CODES.split()[1::2], strict=True))
SECTIONS = ("input", "output", "interaction", "scoring", "notes")
HEADINGS = {
    "en": ("Input", "Output", "Interaction", "Scoring", "Note"),
    "ru": ("Входные данные", "Выходные данные", "Взаимодействие", "Система оценки", "Примечание"),
    "zh": ("输入", "输出", "交互", "评分", "说明"),
}


class Edition:
    """What the package has in one language."""

    def __init__(self, tree: Tree, language: str) -> None:
        self.tree = tree
        self.language = language
        self.code = CODE_OF.get(language, language[:3])
        self.folder = tree.root / "statement-sections" / language
        properties = tree.root / "statements" / language / "problem-properties.json"
        if not tree.entries(self.folder):
            self.folder = properties.parent
        try:
            values = json.loads(tree.read_optional(properties) or "{}")
        except (ValueError, RecursionError):
            raise ProblemError(f"{tree.name_of(properties)} is not valid JSON") from None
        self.properties = Config(values, tree.name_of(properties))

    def section(self, name: str, writings: Writings) -> str:
        path = self.tree.find(f"{name}.tex", self.folder)
        return (writings.decoded(path) if path else self.properties.text(name)).strip()

    def statement(self, writings: Writings) -> str:
        source = self.section("legend", writings)
        for name, heading in zip(SECTIONS, HEADINGS.get(self.code, HEADINGS["en"]), strict=True):
            if text := self.section(name, writings):
                samples = "\\remainingsamples\n\n" if name == "notes" else ""
                source += f"\n\n{samples}\\section*{{{heading}}}\n\n{text}"
        if source:
            return self.converted(source, "statement", writings)
        if pdf := self.tree.find(f"statements/.pdf/{self.language}/problem.pdf"):
            writings.read(pdf, "statement", self.code)
        else:
            self.tree.omit(
                f"the package has no {self.language.title()} statement as sections, "
                "problem-properties.json or a PDF"
            )
        return ""

    def converted(self, source: str, kept_in: str, writings: Writings) -> str:
        return writings.from_latex(source, self.folder / f"{kept_in}.tex", kept_in)[1]

    def with_examples(self, cases: list[Case]) -> list[Case]:
        """Gives samples the example texts of the statement, where those differ from their files.

        An interactive problem's always do.
        """

        def shown(name: str, file: Path | None) -> str | None:
            path = self.tree.find(name, self.folder)
            if path is None:
                return None
            text = self.tree.read_optional(path)
            return None if file and text.encode().rstrip(b"\n") == start_of(file) else text

        return [
            dataclasses.replace(
                case,
                shown_input=shown(f"example.{number:02}", case.input),
                shown_answer=shown(f"example.{number:02}.a", case.answer),
            )
            if case.is_sample
            else case
            for number, case in enumerate(cases, start=1)
        ]


def start_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(MAX_TEXT_BYTES).rstrip(b"\n")


def read_texts(descriptor: Descriptor, cases: list[Case], slug: str) -> dict[str, Any]:
    """The texts, assets and tests with their examples, as keyword arguments for Definition."""
    tree, writings = descriptor.tree, Writings(descriptor.tree, {})
    named = descriptor.xml.findall("names/name")
    titles = {each.get("language", ""): each.get("value", "").strip() for each in named}
    stated = {each.get("language", "") for each in descriptor.xml.findall("statements/statement")}
    stated |= {folder.name for folder in tree.entries(tree.root / "statement-sections")}
    languages = sorted(filter(str.isalpha, {*titles, *stated}), key=lambda x: (x != "english", x))
    editions = [Edition(tree, language) for language in languages or ["english"]]
    fallback = next(filter(None, titles.values()), slug)
    statements = [
        Translation(each.code, titles.get(each.language) or fallback, each.statement(writings))
        for each in editions
    ]
    main, *others = sorted(
        statements,
        key=lambda each: (
            not (each.statement or f"statement/problem.{each.language}.pdf" in writings.files)
        ),
    )
    for each in descriptor.xml.findall("files/attachments/file"):
        writings.attach(tree.root / each.get("path", ""))
    editorial = ""
    for edition in editions:
        if (tutorial := edition.section("tutorial", writings)) and editorial:
            tree.omit(f"the {edition.language.title()} tutorial is not used: only one is kept")
        elif tutorial:
            editorial = edition.converted(tutorial, "solution", writings)
    return {
        "cases": tuple(editions[0].with_examples(cases)),
        "title": main.title,
        "statement": main.statement,
        "language": main.language,
        "translations": tuple(others),
        "editorial": editorial,
        "assets": writings.assets(),
        "author": editions[0].properties.text("authorName"),
    }
