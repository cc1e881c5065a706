"""Draws the first page of a PDF. The file is a user's, so pdfium only sees it in the sandbox."""

import importlib.util
import struct
import tempfile
import zlib
from pathlib import Path

from grader import runner
from grader.languages.runnable import Files, Runnable
from grader.sandbox.profile import Profile
from grader.sandbox.runs import Command
from grader.slot import Slot
from grader.tasks import Limits
from grader.verdicts import Verdict
from problems.definition import ProblemError

LIMITS = Limits(time_ms=10_000, memory_mib=512, output_mib=16)
MAX_PDF_MIB = 32
# Twice the width of a statement, for dense screens.
MAX_SIDE_PX = 1400
MAX_PIXELS_PER_POINT = 4
# System fonts, for a PDF that names a font without containing it.
PROFILE = Profile(readable=("/usr/share/fonts",))
LOCKED, UNREADABLE = 3, 4
# The script prints only the width, the height and bare pixels, so nothing of the PDF's own gets
# out.
SCRIPT = f"""
import ctypes, struct, sys
import bindings as pdfium

pdfium.FPDF_InitLibrary()
content = sys.stdin.buffer.read()
document = pdfium.FPDF_LoadMemDocument64(content, len(content), None)
if not document:
    sys.exit({LOCKED} if pdfium.FPDF_GetLastError() == pdfium.FPDF_ERR_PASSWORD else {UNREADABLE})
page = pdfium.FPDF_LoadPage(document, 0)
if not page:
    sys.exit({UNREADABLE})
points = pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)
scale = min({MAX_PIXELS_PER_POINT}, {MAX_SIDE_PX} / max(points))
width, height = (max(1, round(side * scale)) for side in points)
pixels = ctypes.create_string_buffer(3 * width * height)
bitmap = pdfium.FPDFBitmap_CreateEx(width, height, pdfium.FPDFBitmap_BGR, pixels, 3 * width)
pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xFFFFFFFF)
flags = pdfium.FPDF_ANNOT | pdfium.FPDF_REVERSE_BYTE_ORDER
pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, flags)
sys.stdout.buffer.write(struct.pack(">II", width, height) + pixels.raw)
""".encode()


def library_files() -> Files:
    """pdfium's files, to be copied into the sandbox.

    The sandbox's user may have no way to where they are installed.
    """
    spec = importlib.util.find_spec("pypdfium2_raw")
    if spec is None or spec.origin is None:
        raise ProblemError("a PDF picture needs pypdfium2, which is not installed")
    folder = Path(spec.origin).parent
    return tuple((name, folder / name) for name in ("bindings.py", "libpdfium.so"))


def picture_of(slot: Slot, pdf: Path, target: Path) -> None:
    """Writes the first page to `target` as a PNG."""
    if pdf.stat().st_size > MAX_PDF_MIB << 20:
        raise ProblemError(f"{pdf.name} is over {MAX_PDF_MIB} MiB")
    files = (("solution.py", SCRIPT), *library_files())
    runnable = Runnable(PROFILE, files, Command(), line_count=0)
    with tempfile.TemporaryFile() as output:
        run = runner.run(slot, runnable, pdf.read_bytes(), LIMITS, output)
        output.seek(0)
        size, pixels = output.read(8), output.read()
    if run.verdict is not Verdict.AC:
        reasons: dict[object, str] = {
            Verdict.TLE: f"takes over {LIMITS.time_ms / 1000:g} s to draw",
            Verdict.MLE: f"needs over {LIMITS.memory_mib} MiB of memory to draw",
            LOCKED: "is locked with a password",
            UNREADABLE: "is not a PDF that can be read",
        }
        reason = reasons.get(run.verdict) or reasons.get(run.ending.exit_code)
        raise ProblemError(f"{pdf.name} {reason or f'cannot be drawn. {run.ending.describe()}'}")
    width, height = int.from_bytes(size[:4]), int.from_bytes(size[4:])
    if not pixels or len(pixels) != 3 * width * height or max(width, height) > MAX_SIDE_PX:
        raise ProblemError(f"{pdf.name} cannot be drawn")
    target.write_bytes(png_of(width, height, pixels))


def png_of(width: int, height: int, pixels: bytes) -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        checksum = zlib.crc32(kind + content)
        return len(content).to_bytes(4) + kind + content + checksum.to_bytes(4)

    rows = (b"\0" + pixels[row * 3 * width : (row + 1) * 3 * width] for row in range(height))
    eight_bit_colour = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", eight_bit_colour)
        + chunk(b"IDAT", zlib.compress(b"".join(rows)))
        + chunk(b"IEND", b"")
    )
