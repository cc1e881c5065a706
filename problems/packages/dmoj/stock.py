"""The checkers that DMOJ has by name. This file runs in the sandbox, beside the adapter.

Each says whether the output passes, and some also what share of the points it earns.
"""

from collections.abc import Callable, Sequence

Outcome = bool | tuple[bool, float]


def pieces(text: bytes) -> list[bytes]:
    """To DMOJ a carriage return ends a line by itself, even before a line feed."""
    return text.replace(b"\r", b"\n").split(b"\n")


def lines(text: bytes) -> list[bytes]:
    return [line for line in pieces(text) if line]


def rows(text: bytes) -> list[list[bytes]]:
    return [line.split() for line in lines(text)]


def standard(output: bytes, answer: bytes, /, **_: object) -> Outcome:
    return [*filter(None, rows(output))] == [*filter(None, rows(answer))]


def identical(output: bytes, answer: bytes, /, **_: object) -> Outcome:
    return output == answer


def easy(output: bytes, answer: bytes, /, **_: object) -> Outcome:
    ours, theirs = (b"".join(text.lower().split()) for text in (output, answer))
    return len(ours) == len(theirs) and all(ours.count(x) == theirs.count(x) for x in set(theirs))


def in_any_order(output: bytes, answer: bytes, /, split_on: str = "lines", **_: object) -> Outcome:
    if split_on == "whitespace":
        return sorted(output.split()) == sorted(answer.split())
    return sorted(rows(output)) == sorted(rows(answer))


def floats(
    output: bytes, answer: bytes, /, precision: int = 6, error_mode: str = "default", **_: object
) -> Outcome:
    def is_close(given: bytes, wanted: bytes) -> bool:
        try:
            error, size = abs(float(given) - float(wanted)), abs(float(wanted))
        except ValueError:
            return given == wanted
        scale = {"absolute": 1, "relative": size, "default": max(1, size)}[error_mode]
        return error <= scale * 10.0 ** -int(precision)

    ours, theirs = rows(output), rows(answer)
    is_same_shape = [*map(len, ours)] == [*map(len, theirs)]
    return is_same_shape and all(map(is_close, output.split(), answer.split()))


def rstripped(
    output: bytes, answer: bytes, /, filter_new_line: bool = False, **_: object
) -> Outcome:
    split = lines if filter_new_line else pieces
    return [*map(bytes.rstrip, split(output))] == [*map(bytes.rstrip, split(answer))]


def linecount(output: bytes, answer: bytes, /, **_: object) -> Outcome:
    ours, theirs = ([line.strip() for line in lines(text)] for text in (output, answer))
    if ours == theirs or len(ours) > len(theirs):
        return ours == theirs
    return False, sum(map(bytes.__eq__, ours, theirs)) / len(theirs)


def linematches(
    output: bytes,
    answer: bytes,
    /,
    point_distribution: Sequence[float] = (1,),
    filler_lines_required: bool = True,
    **_: object,
) -> Outcome:
    ours, theirs, weights = lines(output), lines(answer), point_distribution
    if len(weights) != len(theirs):
        raise ValueError(f"point_distribution has {len(weights)} numbers for {len(theirs)} lines")
    if filler_lines_required and len(ours) != len(theirs):
        return False
    earned = sum(weights[at] for at, line in enumerate(ours[: len(theirs)]) if line == theirs[at])
    return earned > 0, earned / sum(weights)


# Each with the arguments that its name implies.
CHECKERS: dict[str, tuple[Callable[..., Outcome], dict[str, str]]] = {
    "standard": (standard, {}),
    "identical": (identical, {}),
    "easy": (easy, {}),
    "sorted": (in_any_order, {}),
    "unordered": (in_any_order, {"split_on": "whitespace"}),
    "floats": (floats, {}),
    "floatsabs": (floats, {"error_mode": "absolute"}),
    "floatsrel": (floats, {"error_mode": "relative"}),
    "rstripped": (rstripped, {}),
    "linecount": (linecount, {}),
    "linematches": (linematches, {}),
}
