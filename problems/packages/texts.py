"""Turns a package's statements into Markdown, and gathers the files that they show."""

import filecmp
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from problems.definition import Asset, ProblemError
from problems.packages.tree import Tree
from problems.statements.latex.converter import convert
from problems.statements.latex.spans import fence_for

PICTURE_SUFFIXES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
MAX_ASSET_BYTES = 64 << 20
MAX_ASSETS = 300
# Group 1 opens a picture: Markdown's inline one, a reference's definition, or HTML's src. Group 2
# is the address.
PICTURE_REFERENCE = re.compile(
    r"""(?m)(!\[[^\]\n]{0,500}\]\(<?|\bsrc=["']"""
    r"""|^ {0,3}\[[^\]\n]{1,500}\]: {0,9}(?=\S{1,500}\.(?i:gif|jpe?g|png|svg|webp)\b))"""
    r"""((?<=[<"'])[^<>"'\n]{1,500}|[^\s)"']{1,500})"""
)
HTML_BODY = re.compile(r"(?is)<body[^>]{0,500}>(.*)</body>")


class Writings:
    """Reads a package's statements and editorial, and collects the assets that go with them."""

    def __init__(self, tree: Tree, constants: Mapping[str, str]) -> None:
        self.tree = tree
        self.constants = constants
        self.files: dict[str, Path] = {}

    def assets(self) -> tuple[Asset, ...]:
        return tuple(Asset(name, file) for name, file in self.files.items())

    def read(self, path: Path, kept_in: str, language: str) -> tuple[str, str]:
        """A document's title, if any, and its Markdown.

        A PDF becomes an asset, and gives neither.
        """
        self.tree.inside(path)
        if path.suffix == ".pdf":
            self.keep(f"{kept_in}/problem.{language}.pdf", path)
            return "", ""
        text = self.decoded(path)
        if path.suffix == ".tex":
            return self.from_latex(text, path, kept_in)
        if path.suffix == ".txt":
            return "", fenced(text)
        if path.suffix == ".html":
            text = html_block(found[1] if (found := HTML_BODY.search(text)) else text)
        return "", self.with_pictures(text, path, kept_in)

    def decoded(self, path: Path) -> str:
        return self.tree.read_optional(path).replace("\0", "")

    def from_latex(self, source: str, path: Path, kept_in: str) -> tuple[str, str]:
        """Converts LaTeX to a title and Markdown. Pictures are looked for beside `path`."""
        name = self.tree.name_of(path)
        try:
            converted = convert(
                source, lambda wanted: self.tree.find(wanted, path.parent), self.constants
            )
        except ProblemError as error:
            self.tree.change(f"{name} is shown as its source, since {error}")
            return "", fenced(source, "latex")
        self.tree.change("statements in LaTeX were converted to Markdown")
        for note in converted.notes:
            self.tree.omit(f"{name}: {note}")
        text = converted.markdown
        for picture, file in converted.pictures.items():
            if (kept := self.keep(f"{kept_in}/{picture}", file)) != picture:
                text = re.sub(rf"""(?<=[("]){re.escape(picture)}(?=[)"])""", kept, text)
        return converted.title, text

    def with_pictures(self, text: str, path: Path, kept_in: str) -> str:
        def keep_picture(found: re.Match[str]) -> str:
            name = unquote(found[2].partition("?")[0])
            folders = (path.parent, self.tree.root / "statement")
            file = next(filter(None, (self.tree.find(name, folder) for folder in folders)), None)
            if file is None or file.suffix.lower() not in PICTURE_SUFFIXES:
                self.tree.omit(f"{self.tree.name_of(path)}: there is no picture {name[:60]}")
                return found[0]
            return found[1] + self.keep(f"{kept_in}/{safe_name(file.name)}", file)

        # Keep every picture beside a Markdown text, even if unused there, as hints may show it.
        for file in self.tree.entries(path.parent) if path.suffix == ".md" else []:
            is_linked = file.suffix == ".pdf" and f"]({file.name})" in text
            is_wanted = is_linked or file.suffix.lower() in PICTURE_SUFFIXES
            if is_wanted and self.tree.find(file.name, file.parent):
                self.keep(f"{kept_in}/{safe_name(file.name)}", file)
        return PICTURE_REFERENCE.sub(keep_picture, text)

    def attach(self, path: Path) -> None:
        if self.tree.find(path.name, path.parent):
            self.keep(f"attachments/{safe_name(path.name)}", path)
        else:
            self.tree.omit(f"{self.tree.name_of(path)} is skipped: an attachment must be a file")

    def keep(self, name: str, file: Path) -> str:
        """Keeps a file as an asset.

        Returns its name without the folder, changed if it was taken.
        """
        folder, _, own = name.partition("/")
        if file.stat().st_size > MAX_ASSET_BYTES or len(self.files) >= MAX_ASSETS:
            self.tree.omit(
                f"{self.tree.name_of(file)} is skipped: a problem may have {MAX_ASSETS} pictures "
                f"and attachments, of up to {MAX_ASSET_BYTES >> 20} MiB each"
            )
            return own
        while not filecmp.cmp(self.files.setdefault(f"{folder}/{own}", file), file, shallow=False):
            own = f"{len(self.files)}-{own}"
        return own


def html_block(body: str) -> str:
    # A blank line would end the block of HTML, and what follows would be read as Markdown.
    return "<div>" + re.sub(r"\n(?=[ \t]*\n)", "&#10;", body.strip()) + "</div>\n"


def safe_name(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name).lstrip(".-")[-100:]


def fenced(text: str, syntax: str = "") -> str:
    fence = fence_for(text, 3)
    return f"{fence}{syntax}\n{text.rstrip()}\n{fence}\n"
