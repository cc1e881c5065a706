"""What someone is told before they remove, replace or expose something."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from problems.storage.stamps import stamp

MAX_NAMED = 10


@dataclass(frozen=True)
class Question:
    title: str
    # What will happen and to whom, a sentence each.
    effects: Collection[str]
    # The words on the button.
    action: str

    @property
    def stamp(self) -> str:
        """A hash of the question, so that a yes counts only for the effects that were shown."""
        return stamp(self.title, list(self.effects))


# Puts a question, and returns on a yes. Otherwise it raises, which rolls the transaction back, so a
# change may be made first and its effects measured.
Ask = Callable[[Question], None]


def agree(question: Question) -> None:
    """An `Ask` that always says yes, for a caller that cannot be asked, such as the API."""


@dataclass
class Prompt:
    """Gathers a change's effects as they become known, and asks only if there are any."""

    ask: Ask
    title: str
    action: str
    effects: list[str] = field(default_factory=list)

    def put(self, *effects: str) -> None:
        if every := [*self.effects, *effects]:
            self.ask(Question(self.title, every, self.action))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"


def named(things: Iterable[object]) -> str:
    """Lists things in words: "a, b and c", or the first few and how many more."""
    *first, last = names = list(map(str, things))
    if len(names) > MAX_NAMED:
        first, last = names[: MAX_NAMED - 1], f"{len(names) - MAX_NAMED + 1:,} more"
    return f"{', '.join(first)} and {last}" if first else last
