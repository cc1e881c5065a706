"""Statements that come as pieces of HTML or Markdown, with their pictures inside the export."""

import hashlib
import html
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from problems.definition import ProblemError
from problems.packages.banks.elements import from_base64
from problems.packages.texts import Writings, html_block, safe_name
from problems.testfiles import new_file

# Group 1 opens an address, in HTML or in Markdown. Group 2 is the address.
ADDRESS = re.compile(
    r"""(?i)(\b(?:src|href)\s{0,9}=\s{0,9}["']?|\]\()((?<=")[^"<>]++|(?<=')[^'<>]++|[^\s"'<>()]++)"""
)
PICTURE_MARKS = {
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8",
    ".webp": rb"(?s)RIFF....WEBP",
    ".svg": rb"(?s)[^<]{0,9}(<[?!].{0,500})?<svg",
}
SPAN = re.compile(r"<(/?)span\b([^<>]*)>")
FORMULA_SOURCE = re.compile(r'<annotation encoding="application/x-tex">([^<]*)<')
# Kana come first, as Japanese has Chinese characters too.
SCRIPTS = {"ja": "[\u3041-\u30fa]", "ko": "[\uac00-\ud7a3]", "zh": "[\u4e00-\u9fff]"}
HEADINGS = {
    "en": {"input": "Input", "output": "Output", "hint": "Notes", "sample": "Sample"},
    "zh": {"input": "输入", "output": "输出", "hint": "提示", "sample": "样例"},
}


def language_of(text: str) -> str:
    """A guess by the script, as these exports seldom say."""
    return next((code for code, letters in SCRIPTS.items() if re.search(letters, text)), "en")


def heading(part: str, language: str) -> str:
    return HEADINGS.get(language, HEADINGS["en"])[part]


def sections(parts: Iterable[tuple[str, str]], language: str) -> str:
    """Joins the texts that are not empty, each under its part's heading if it names a part."""
    headed = (
        f"## {heading(part, language)}\n\n{text}" if part else text for part, text in parts if text
    )
    return "\n\n".join(each.rstrip() for each in headed)


def from_html(text: str) -> str:
    is_blank = not re.sub(r"</?(p|br|div|span)\b[^<>]*>|&nbsp;", "", text).strip()
    return "" if is_blank else html_block(with_formulas_as_typed(text))


def with_formulas_as_typed(text: str) -> str:
    """Undoes KaTeX in text that was copied from a page. It would show each formula twice."""
    pieces, done, start, depth = [], 0, 0, 0
    for span in SPAN.finditer(text):
        if depth:
            depth += -1 if span[1] else 1
            if not depth and (source := FORMULA_SOURCE.search(text, start, span.end())):
                pieces += [text[done:start], rf"\({source[1].strip()}\)"]
                done = span.end()
        elif 'class="katex"' in span[2]:
            start, depth = span.start(), 1
    return "".join(pieces) + text[done:]


def with_files(
    writings: Writings, text: str, files: Mapping[str, Path], kept_in: str = "statement"
) -> str:
    """Keeps the files that a text refers to, or holds as data, and points it to those.

    `files` has each by the address that the export gives it.
    """

    def readdressed(found: re.Match[str]) -> str:
        address = html.unescape(found[2]).strip()
        name = unquote(address.partition("?")[0])
        file = files.get(address) or files.get(name)
        if address.startswith("data:image/") and ";base64," in address:
            name, file = "", embedded(writings, unquote(address.partition(",")[2]))
        if file is None:
            return found[0]
        return found[1] + keep(writings, file, safe_name(PurePosixPath(name).name), kept_in)

    return ADDRESS.sub(readdressed, text)


def embedded(writings: Writings, text: str) -> Path | None:
    try:
        return new_file(writings.tree.workspace, from_base64(text, "a picture"))
    except ProblemError as error:
        writings.tree.omit(str(error))
        return None


def keep(writings: Writings, file: Path, name: str, kept_in: str) -> str:
    """Returns the address at which a text finds the file."""
    with file.open("rb") as opened:
        start = opened.read(1024)
        opened.seek(0)
        digest = hashlib.file_digest(opened, "sha256").hexdigest()[:12]
    # A picture's address is often a script's, or has the wrong ending.
    for suffix, mark in PICTURE_MARKS.items():
        if re.match(mark, start):
            return writings.keep(f"{kept_in}/{digest}{suffix}", file)
    if name.endswith(".pdf") or kept_in != "statement":
        return writings.keep(f"{kept_in}/{name or digest}", file)
    return "attachments/" + writings.keep(f"attachments/{name or digest}", file)
