"""Says whether an input is valid, and which bounds it reaches."""

from typing import BinaryIO

from .api import Describe, Test
from .main import MESSAGE_CHARACTERS, send
from .parser import Reader
from .protocol import MAX_SHOWN_BOUND, READING
from .stops import Invalid


def check(describe: Describe, source: BinaryIO, results: BinaryIO) -> None:
    reader, error = Reader(source), ""
    try:
        describe(Test(reader))
        reader.finish()
    except Invalid as invalid:
        error = str(invalid)[:MESSAGE_CHARACTERS]
    bounds = [
        (variable, side, value if abs(value or 0) < MAX_SHOWN_BOUND else None, reached)
        for variable, side, value, reached in reader.bounds.listed()
    ]
    send(results, READING, error=error, bounds=bounds)
