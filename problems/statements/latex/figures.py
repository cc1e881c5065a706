"""Pictures, and the figures and captions around them."""

import re
import unicodedata
from pathlib import Path

from problems.statements.latex import sizes, spans
from problems.statements.latex.sources import brief
from problems.statements.latex.spans import Shape
from problems.statements.latex.tokens import Kind, Node, Nodes, command, name_in, source_of
from problems.statements.latex.tree import Cursor
from problems.statements.latex.walker import Frame, Handler, Reader

SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".pdf", ".gif", ".webp")
MAX_PICTURE_FOLDERS = 5
DRAWINGS = "tikzpicture pspicture picture circuitikz forest asy tikzcd"
# A wider figure leaves no room for text beside it.
WIDEST_FLOAT_PERCENT = 60


def line_px(reader: Reader) -> float:
    return reader.frames[-1].width_px if reader.frames else sizes.TEXT_WIDTH_PX


def percent(width_px: float, whole_px: float) -> int:
    return max(1, min(100, round(100 * width_px / whole_px)))


def flat_name(reader: Reader, path: Path) -> str:
    if path not in reader.pictures:
        letters = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode()
        stem = re.sub(r"[^\w-]+", "-", letters).strip("-_")[:60] or "picture"
        suffix = path.suffix.lower().replace(".pdf", ".png")
        taken = {name.lower() for name in reader.pictures.values()}
        name, copy = stem + suffix, 1
        while name.lower() in taken:
            copy += 1
            name = f"{stem}-{copy}{suffix}"
        reader.pictures[path] = name
    return reader.pictures[path]


def find_picture(reader: Reader, name: str) -> Path | None:
    has_suffix = name.lower().endswith(SUFFIXES)
    suffixes = ("",) if has_suffix else (*SUFFIXES, ".PNG", ".JPG", "", ".eps")
    for folder in reader.picture_folders:
        if path := reader.sources.find(folder + name, suffixes):
            if path.suffix.lower() in SUFFIXES:
                return path
            reader.note(f"the picture {brief(name)} is in a format that browsers cannot show")
            return None
    reader.note(f"the picture {brief(name)} is missing")
    return None


def size_of(reader: Reader, path: Path, options: dict[str, str]) -> str:
    """A picture's width or height as an HTML attribute, or ""."""
    line = line_px(reader)
    if width := sizes.pixels_of(options.get("width", ""), line, reader.pixels_per_cm):
        is_relative = options["width"].endswith(sizes.LINE_WIDTHS)
        return f' width="{percent(width, line)}%"' if is_relative else f' width="{width:.0f}"'
    if height := sizes.pixels_of(options.get("height", ""), line, reader.pixels_per_cm):
        return f' height="{min(height, sizes.TEXT_HEIGHT_PX):.0f}"'
    scale = sizes.number_in(options.get("scale", ""))
    # A PDF is drawn with more pixels than it should take up.
    if (scale or path.suffix.lower() == ".pdf") and (natural := sizes.natural_width_px(path)):
        return f' width="{max(1, min(natural * (scale or 1), sizes.TEXT_WIDTH_PX)):.0f}"'
    if options.keys() & {"width", "height", "scale"}:
        reader.note(f"the size of the picture {brief(path.name)} is not understood")
    return ""


def add_picture(reader: Reader, name: str, options: dict[str, str]) -> None:
    path = find_picture(reader, name)
    if path is None:
        placeholder(reader, f"picture not shown: {brief(name)}")
        return
    if options.keys() & {"angle", "trim", "viewport", "page"}:
        reader.note(f"the picture {brief(name)} is shown without turning, cropping or paging")
    source, size = flat_name(reader, path), size_of(reader, path, options)
    markdown = f'<img src="{source}" alt=""{size}>' if size else f"![]({source})"
    with reader.scope(frozenset(m for m in reader.marks if m.startswith(spans.LINK))):
        reader.add(markdown, Shape.PICTURE)


def placeholder(reader: Reader, words: str) -> None:
    with reader.scope(frozenset({"em"})):
        reader.add(f"({words})")


def graphics(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.star()
    pairs = (option.partition("=") for option in name_in(cursor.option() or ()).split(","))
    options = {key.strip(): value.strip() for key, _, value in pairs}
    add_picture(reader, name_in(cursor.argument()), options)


def graphics_path(reader: Reader, name: str, cursor: Cursor) -> None:
    folders = [name_in(node.children) for node in cursor.argument() if node.kind is Kind.GROUP]
    reader.picture_folders = ["", *(f"{f.rstrip('/')}/" for f in folders[:MAX_PICTURE_FOLDERS])]


def pixels_in_cm(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.pixels_per_cm = sizes.number_in(name_in(cursor.argument()))


def drawing(reader: Reader, name: str, cursor: Cursor) -> None:
    reader.note(f"a drawing made with {name} is not shown")
    placeholder(reader, "drawing not shown")


def numbered(reader: Reader, counter: str) -> str:
    if counter != "part":
        reader.counters["part"] = 0
        return f"{counter.capitalize()} {reader.count(counter)}:"
    letter = chr(ord("a") + (reader.count("part") - 1) % 26)
    is_counted = any(frame.captions for frame in reader.frames[:-1])
    reader.last_number = f"{reader.counters.get('figure', 0) + (not is_counted)}{letter}"
    return f"({letter})"


def caption(reader: Reader, name: str, cursor: Cursor) -> None:
    is_numbered = not cursor.star()
    counter = reader.frames[-1].counter if reader.frames else "figure"
    if name == "captionof":
        counter = "table" if name_in(cursor.argument()) == "table" else "figure"
    cursor.option()
    prefix = numbered(reader, "part" if name == "subcaption" else counter) if is_numbered else ""
    words = reader.markdown_of(cursor.argument(), frozenset())
    words = f"{prefix} {words}".strip() if words else prefix.removesuffix(":")
    if reader.frames:
        reader.frames[-1].captions.append(words)
    else:
        reader.add_block(words)


def add_figure(reader: Reader, body: str, captions: list[str], place: str, width: int) -> None:
    attributes = f' class="{place}"' if place else ""
    attributes += f' style="width:{width}%"' if width < 100 else ""
    words = "\n\n".join(filter(None, captions))
    if attributes or words or '<figure class="part"' in body:
        ending = f"{spans.element('figcaption', '', words)}\n" if words else ""
        body = f"<figure{attributes}>\n\n{body}\n\n{ending}</figure>"
    elif body.count("<img class=") > 1:
        body = f"<figure>\n\n{body}\n\n</figure>"
    reader.add_block(body)


def frame(reader: Reader, nodes: Nodes, counter: str, place: str = "", length: str = "") -> None:
    outer_px = line_px(reader)
    width_px = sizes.pixels_of(length, outer_px, reader.pixels_per_cm) or outer_px
    width = percent(width_px, outer_px)
    reader.frames.append(Frame(counter, max(1, width_px)))
    body = reader.markdown_of(nodes)
    captions = reader.frames.pop().captions
    if place == "part" and not captions and "<img " not in body and "![](" not in body:
        place, width = "", 100
    if place in ("left", "right") and width > WIDEST_FLOAT_PERCENT:
        place = ""
    add_figure(reader, body, captions, place, width)


def floating(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.option()
    frame(reader, cursor.rest(), name.removesuffix("*"))


def wrapping(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.option()
    side = "left" if name_in(cursor.argument()).lower() in ("l", "i") else "right"
    cursor.option()
    length = source_of(cursor.argument())
    frame(reader, cursor.rest(), "table" if "table" in name else "figure", side, length)


def part(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.drop("ooo")
    length = source_of(cursor.argument())
    outer_counter = reader.frames[-1].counter if reader.frames else "figure"
    frame(reader, cursor.rest(), outer_counter if name == "minipage" else "part", "part", length)


def subfloat(reader: Reader, name: str, cursor: Cursor) -> None:
    words = cursor.option()
    reader.frames.append(Frame("part", line_px(reader)))
    if words is not None:
        caption(reader, "caption", Cursor([Node(Kind.GROUP, "{", words)]))
    body = reader.markdown_of(cursor.argument())
    # The subfigure takes its picture's width, and the picture then fills it.
    found = re.search(r' width="(\d+)%"', body)
    body = body.replace(found[0], ' width="100%"', 1) if found else body
    add_figure(reader, body, reader.frames.pop().captions, "part", int(found[1]) if found else 100)


def illustration(reader: Reader, name: str, cursor: Cursor) -> None:
    cursor.option()
    width = percent(sizes.number_in(source_of(cursor.argument())) or 0.3, 1)
    picture = Node(Kind.GROUP, "{", cursor.argument())
    body = reader.markdown_of((command("includegraphics"), picture))
    body = re.sub(r'<img src="(.*?)".*>', r"![](\1)", body)
    words = reader.markdown_of(cursor.argument(), frozenset())
    add_figure(reader, body, [words], "right" if width <= WIDEST_FLOAT_PERCENT else "", width)


COMMANDS: dict[str, Handler] = {
    **dict.fromkeys(["includegraphics", "includesvg"], graphics),
    **dict.fromkeys(["caption", "captionof", "subcaption"], caption),
    **dict.fromkeys(["subfloat", "subfigure"], subfloat),
    "graphicspath": graphics_path,
    "htmlPixelsInCm": pixels_in_cm,
    "illustration": illustration,
}
ENVIRONMENTS: dict[str, Handler] = {
    **dict.fromkeys(DRAWINGS.split(), drawing),
    **dict.fromkeys(["figure", "table"], floating),
    **dict.fromkeys(["wrapfigure", "wraptable"], wrapping),
    **dict.fromkeys(["minipage", "subfigure", "subtable"], part),
}
