"""LaTeX's lengths, and the size that it would give a picture, in CSS pixels."""

import re
import struct
from pathlib import Path

TEXT_WIDTH_PX = 640
TEXT_HEIGHT_PX = 870
PIXELS_PER_CM = 96 / 2.54
CENTIMETRES = {"cm": 1, "mm": 0.1, "in": 2.54, "pt": 2.54 / 72.27, "bp": 2.54 / 72}
PIXELS = {"px": 1, "em": 15, "ex": 7, "\\textheight": TEXT_HEIGHT_PX, "\\baselineskip": 24}
LINE_WIDTHS = ("\\textwidth", "\\linewidth", "\\columnwidth", "\\hsize")
NUMBER = r"[0-9]{1,5}(?:\.[0-9]*)?|\.[0-9]+"
HEADER_BYTES = 256 << 10
MAX_JPEG_SEGMENTS = 200
DEFAULT_DPI = 72


def number_in(written: str) -> float | None:
    return float(written) if re.fullmatch(NUMBER, written.strip()) else None


def pixels_of(length: str, line_px: float, pixels_per_cm: float | None) -> float | None:
    found = re.fullmatch(rf"({NUMBER})? ?(\\?[a-z]+)", length.strip())
    if not found:
        return None
    units = {unit: cm * (pixels_per_cm or PIXELS_PER_CM) for unit, cm in CENTIMETRES.items()}
    unit = (units | PIXELS | dict.fromkeys(LINE_WIDTHS, line_px)).get(found[2])
    return unit and unit * float(found[1] or 1)


def natural_width_px(picture: Path) -> float | None:
    """A picture's own width. Only its header is read, as no decoder here may be trusted with it."""
    with picture.open("rb") as file:
        header = file.read(HEADER_BYTES)
    try:
        inches = width_in_inches(header)
    except struct.error:
        return None
    return inches and inches * 96


def width_in_inches(header: bytes) -> float | None:
    if header.startswith(b"\x89PNG"):
        (width,) = struct.unpack_from(">I", header, 16)
        found = re.search(rb"\0\0\0\tpHYs(....)....\x01", header, re.DOTALL)
        per_metre = int.from_bytes(found[1]) if found else 0
        return float(width / (per_metre * 0.0254 or DEFAULT_DPI))
    if header.startswith(b"\xff\xd8"):
        unit, density = struct.unpack_from(">BH", header, 13) if header[6:10] == b"JFIF" else (0, 0)
        position = 2
        # From segment to segment, up to the one that starts the frame.
        for _ in range(MAX_JPEG_SEGMENTS):
            marker, length, width = struct.unpack_from(">xBH3xH", header, position)
            if marker in (0xC0, 0xC1, 0xC2):
                return float(width / (density * {1: 1, 2: 2.54}.get(unit, 0) or DEFAULT_DPI))
            position += 2 + length
        return None
    edge = rb"\s{0,9}(-?[0-9]{1,5}(?:\.[0-9]{0,20})?)\s"
    found = re.search(rb"/MediaBox\s{0,9}\[" + edge * 3, header)
    return abs(float(found[3]) - float(found[1])) / 72 if found else None
