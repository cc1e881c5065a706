import struct
import zlib

import pytest

from problems.definition import ProblemError
from problems.statements import pdfs

RED, WHITE = b"\xff\0\0", b"\xff\xff\xff"


def pdf_of(width, height, *drawings, trailer=""):
    """A page for each drawing. Readers rebuild the table of offsets that it lacks."""
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(drawings)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(drawings)}>>",
    ]
    for drawing in drawings:
        box = f"/MediaBox[0 0 {width} {height}]"
        objects.append(f"<</Type/Page/Parent 2 0 R{box}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF\n".encode()


@pytest.fixture
def drawn(slot, tmp_path):
    """The picture's size, and its rows of pixels."""

    def draw(content):
        (tmp_path / "map.pdf").write_bytes(content)
        pdfs.picture_of(slot, tmp_path / "map.pdf", tmp_path / "map.png")
        png = (tmp_path / "map.png").read_bytes()
        assert png.startswith(b"\x89PNG\r\n\x1a\n")
        width, height = struct.unpack_from(">II", png, 16)
        rows, step = zlib.decompress(png[41:-16]), 1 + 3 * width
        return (width, height), [rows[at + 1 : at + step] for at in range(0, len(rows), step)]

    return draw


def test_the_first_page_is_drawn_in_colour_on_white(drawn):
    size, rows = drawn(pdf_of(10, 4, "1 0 0 rg 0 2 5 2 re f", "0 0 10 4 re f"))
    assert size == (40, 16)
    assert rows == [RED * 20 + WHITE * 20] * 8 + [WHITE * 40] * 8


def test_a_huge_page_is_scaled_down(drawn):
    assert drawn(pdf_of(14000, 1000, ""))[0] == (1400, 100)


@pytest.mark.parametrize("content", [b"", b"%PDF-1.4 and no more", pdf_of(10, 10)])
def test_a_file_without_a_page_is_refused(drawn, tmp_path, content):
    with pytest.raises(ProblemError, match=r"^map\.pdf is not a PDF that can be read$"):
        drawn(content)
    assert not (tmp_path / "map.png").exists()


def test_a_locked_file_is_refused(drawn):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    with pytest.raises(ProblemError, match=r"^map\.pdf is locked with a password$"):
        drawn(pdf_of(10, 10, "", trailer=lock))


def test_a_file_over_the_limit_is_refused(drawn, monkeypatch):
    monkeypatch.setattr(pdfs, "MAX_PDF_MIB", 1)
    with pytest.raises(ProblemError, match=r"^map\.pdf is over 1 MiB$"):
        drawn(bytes((1 << 20) + 1))
