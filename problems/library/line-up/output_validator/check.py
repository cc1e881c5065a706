"""Runs the races. The input holds n, `fixed` or `changing`, and an order, fastest first."""

import os
import re
import sys
from pathlib import Path

RACES = 600


def finish(code, message):
    Path(sys.argv[3], "judgemessage.txt").write_text(message + "\n", encoding="utf-8")
    sys.exit(code)


def say(text):
    try:
        os.write(1, f"{text}\n".encode())
    except BrokenPipeError:
        # The solution has ended. What it printed before that still decides the verdict.
        return


def hear():
    """Returns the next line that is not blank, or nothing at the end of the output."""
    while line := sys.stdin.buffer.readline(100_000):
        if line.strip():
            return line.strip().decode("ascii", "replace")
    return ""


def hear_move():
    """Returns the next line's sign, ? or !, and the numbers after it, each from 1 to n."""
    text = hear()
    if not text:
        finish(43, "The output ended before the answer.")
    sign, *words = text.split() or [""]
    if sign not in ("?", "!"):
        finish(43, f"A line must start with ? or ! and a space, but one is {text[:40]!r}.")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word) or not 1 <= int(word) <= n:
            finish(43, f"Each number must be an integer from 1 to {n}, but one is {word[:40]!r}.")
    return sign, list(map(int, words))


def strength(pony):
    """The stronger of two ponies wins.

    If the speeds may change, that is the one with the better record, so a race tells little. A pony
    that is known to be faster than another always has the better record, so the replies all fit.
    """
    record = len(slower[pony]) - len(faster[pony]) if speeds == "changing" else 0
    return record, -place[pony]


def note(winner, loser):
    ahead, behind = faster[winner] | {winner}, slower[loser] | {loser}
    for pony in ahead - faster[loser]:
        slower[pony] |= behind
    for pony in behind:
        faster[pony] |= ahead


count, speeds, *order = Path(sys.argv[1]).read_text().split()
n = int(count)
place = {int(pony): index for index, pony in enumerate(order)}
# For each pony, those that the races so far prove to be faster, and slower.
faster = {pony: set() for pony in place}
slower = {pony: set() for pony in place}
say(n)
raced = 0
while True:
    sign, ponies = hear_move()
    if sign == "!":
        break
    raced += 1
    if raced > RACES:
        finish(43, f"There are more than {RACES} races.")
    if len(ponies) != 2 or ponies[0] == ponies[1]:
        finish(43, f"Race {raced} must name two different ponies.")
    loser, winner = sorted(ponies, key=strength)
    note(winner, loser)
    say(winner)
if sorted(ponies) != sorted(place):
    finish(43, f"The answer must name each pony from 1 to {n} once.")
for index in range(1, n):
    a, b = ponies[index - 1], ponies[index]
    if b in faster[a] or (speeds == "fixed" and place[b] < place[a]):
        finish(43, f"The answer puts pony {a} before pony {b}, which is faster.")
    if speeds == "changing" and b not in slower[a]:
        finish(43, f"The answer puts pony {a} before pony {b}, but the races do not prove that.")
if hear():
    finish(43, "There is more output after the answer.")
finish(42, f"The order is right. Races used: {raced}.")
