"""Lists valid inputs that are a step simpler than a given one."""

import io
from itertools import islice
from typing import BinaryIO

from .api import Describe, Test
from .edits import Parts, edit_groups
from .main import send_input
from .parts import Splitter
from .repairs import Mender
from .stops import Fault, Invalid, TooLarge, Unmet

# A list ends early after this much work, since only its first failing input will be used.
MAX_BYTES = 300_000
MAX_EDITS = 2000


def list_simpler(
    describe: Describe, source: BinaryIO, out: BinaryIO, start: str, count: str
) -> None:
    """Sends simpler inputs, each named "GROUP-EDIT", beginning at the name `start`.

    If more remain, a last, empty one named "GROUP-EDIT-next" says where to go on.
    """
    content = source.read()
    try:
        parts = split(describe, content)
    except Invalid:
        return
    first_group, first_edit = map(int, start.split("-"))
    weight, seen = weight_of(content, parts), {content}
    work_bytes = edits_made = listed = 0
    for group, edits in islice(enumerate(edit_groups(parts)), first_group, None):
        for number, edit in islice(enumerate(edits), first_edit * (group == first_group), None):
            if listed == int(count) - 1 or work_bytes > MAX_BYTES or edits_made == MAX_EDITS:
                return send_input(out, f"{group}-{number}-next", None)
            edits_made += 1
            mender = Mender(edit(), room_bytes=len(content) + 1)
            try:
                describe(Test(mender))
                if (made := bytes(mender.content)) not in seen:
                    seen.add(made)
                    if weight_of(made, split(describe, made)) < weight:
                        send_input(out, f"{group}-{number}", mender)
                        listed += 1
            except (Unmet, Invalid, TooLarge, Fault, Exception):
                # A spec may well trip over values that it would never draw together.
                pass
            work_bytes += len(mender.content) + len(content) // 10


def split(describe: Describe, content: bytes) -> Parts:
    splitter = Splitter(io.BytesIO(content))
    describe(Test(splitter))
    splitter.finish()
    return splitter.parts


def weight_of(content: bytes, parts: Parts) -> tuple[int, int, int]:
    """How complex an input is. Every step must lower this, so shrinking comes to an end."""
    rows = [row for part in parts for row in part.rows]
    return sum(map(len, rows)), len(content.rstrip()), sum(sum(map(abs, row)) for row in rows)
