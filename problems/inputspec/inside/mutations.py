"""Small changes to an input's values, of the kinds that bring out a slip in a program."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from random import Random

from .bounds import length_of
from .leanings import any_magnitude

# For each variable, its values each time that the spec comes to it. A letter is its index.
Rows = dict[str, list[list[int]]]


def round_number(random: Random, low: int, high: int) -> int:
    """Picks a power, a square or a small multiple of one, or a number beside that."""
    size = abs(any_magnitude(random, low, high)) or 1
    if (base := random.choice((0, 2, 2, 3, 10, 10, random.randint(2, 16)))) == 0:
        value = round(min(size, 1 << 200) ** 0.5) ** 2
    else:
        value = base
        while value * base <= size:
            value *= base
        value *= random.choice((1, 1, 1, random.randint(1, 9)))
    sign = random.choice((-1, 1)) if low < 0 else 1
    return min(max(sign * value + random.choice((-1, 0, 0, 1)), low), high)


@dataclass
class Constants:
    """What the programs mention or compare."""

    # In order.
    numbers: list[int]
    words: list[str]

    def leaning(self, random: Random, low: int, high: int) -> int:
        start, stop = bisect_left(self.numbers, low - 1), bisect_right(self.numbers, high + 1)
        if start == stop:
            return round_number(random, low, high)
        value = self.numbers[random.randrange(start, stop)] + random.choice((-1, 0, 0, 1))
        return min(max(value, low), high)


@dataclass
class Mutator:
    random: Random
    constants: Constants
    rows: Rows
    spans: dict[str, tuple[int, int]]
    alphabets: dict[str, str]

    def mutate(self) -> None:
        names = [name for name, rows in self.rows.items() if any(rows)]
        if not names:
            return
        name = self.random.choice(names)
        row = self.random.choice([each for each in self.rows[name] if each])
        kinds = [self.replace, self.replace, self.nudge, self.relate, self.shift, self.rearrange]
        kinds += [self.spell, self.resize] * 2 if name in self.alphabets else [self.scale]
        length = len(row)
        self.random.choice([*kinds, self.resize])(name, row, self.random.randrange(length))
        if len(row) != length:
            self.recount(name, length, len(row))

    def recount(self, name: str, old: int, new: int) -> None:
        """Changes a number that may be the length of a row, or the row would be cut to fit it."""
        own = self.rows.get(length_of(name), [])
        others = [row for rows in self.rows.values() for row in rows]
        if counts := [row for row in own if row == [old]] or [
            row for row in others if row == [old]
        ]:
            self.random.choice(counts)[0] = new

    def resize(self, name: str, row: list[int], at: int) -> None:
        if len(row) > 1 or name in self.alphabets:
            row[at : at + 1] = self.random.choice(
                ([], [row[at]] * 2, [self.special(name), row[at]])
            )

    def special(self, name: str) -> int:
        pick = self.random.choice((self.constants.leaning, round_number, any_magnitude))
        span = self.spans[name]
        return pick(self.random, *span) if self.random.random() < 0.85 else self.random.choice(span)

    def replace(self, name: str, row: list[int], at: int) -> None:
        row[at] = self.special(name)

    def nudge(self, name: str, row: list[int], at: int) -> None:
        row[at] += self.random.choice((-1, 1)) * self.random.choice(
            (1, 1, 1, 2, 3, 7, row[at] // 2)
        )

    def relate(self, name: str, row: list[int], at: int) -> None:
        """Makes a value follow from others, as where a sum just reaches a limit."""
        rows = [each for rows in self.rows.values() for each in rows if each]
        a, b = (self.random.choice(self.random.choice(rows)) for _ in range(2))
        related = (a, a, a + b, abs(a - b), a * b, 2 * a, a // 2, sum(self.random.choice(rows)))
        row[at] = self.random.choice(related) + self.random.choice((-1, 0, 0, 0, 1))

    def with_its_like(self, name: str) -> list[list[int]]:
        """A variable's rows, and half of the time those of all others with its upper bound."""
        is_alone = self.random.random() < 0.5
        names = (x for x in self.rows if self.spans[x][1] == self.spans[name][1] and not is_alone)
        return [row for each in dict.fromkeys((name, *names)) for row in self.rows[each]]

    def shift(self, name: str, row: list[int], at: int) -> None:
        step = self.random.choice((self.special(name) - row[at], self.random.randint(-8, 8)))
        for each in self.with_its_like(name):
            each[:] = [value + step for value in each]

    def scale(self, name: str, row: list[int], at: int) -> None:
        rows = self.with_its_like(name)
        most = self.spans[name][1] // max(1, *(abs(value) for each in rows for value in each))
        factor = self.random.choice((most, any_magnitude(self.random, 1, max(1, most))))
        for each in rows:
            each[:] = [value * factor for value in each]

    def rearrange(self, name: str, row: list[int], at: int) -> None:
        random, rows = self.random, self.rows[name]
        if len(row) == 1 or (len(rows) > 1 and random.random() < 0.5):
            # Whole lines move together.
            alike = [each for each in self.rows.values() if len(each) == len(rows)]
            source, target = random.randrange(len(rows)), random.randrange(len(rows))
            is_swap = random.random() < 0.5
            for each in alike:
                old, each[target] = each[target], each[source].copy()
                each[source] = old if is_swap else each[source]
            return
        other, step = random.randrange(len(row)), random.choice((-1, 0, 1, 1))
        swapped = row.copy()
        swapped[at], swapped[other] = row[other], row[at]
        steady = [row[0] + step * place for place in range(len(row))]
        mirrored = row[: len(row) // 2] + row[: (len(row) + 1) // 2][::-1]
        row[:] = random.choice(
            (swapped, sorted(row), row[::-1], row[at:] + row[:at], steady, mirrored)
        )

    def spell(self, name: str, row: list[int], at: int) -> None:
        """Writes a word of the programs, or a piece of the input's own text, into a text."""
        random, alphabet = self.random, self.alphabets[name]
        number = str(self.constants.leaning(random, 0, 10**12))
        words = [each for each in (*self.constants.words, number) if set(each) <= set(alphabet)]
        texts = [
            each for x in self.rows if self.alphabets.get(x) == alphabet for each in self.rows[x]
        ]
        piece = random.choice(texts)[random.choice((0, at)) :][: random.choice((2, 3, 1000))]
        if words and random.random() < 0.5:
            piece = [*map(alphabet.index, random.choice(words))]
        at = random.choice((at, 0, max(0, len(row) - len(piece))))
        row[at : at + len(piece) * random.randrange(2)] = piece
