"""One row of a roster, once it has been read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    row: int
    name: str = ""
    username: str = ""
    email: str = ""
    student_id: str = ""
    # Why it cannot be added.
    fault: str = ""
    # Why it is left out unless the teacher says otherwise.
    doubt: str = ""
    section: str = ""

    @property
    def is_identified(self) -> bool:
        return bool(self.username or self.email or self.student_id)
