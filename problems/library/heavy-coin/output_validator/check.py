"""Plays the balance. The input holds n and the heavy coin, or 0, -1 or -2 if the judge chooses."""

import os
import re
import sys
from pathlib import Path

WEIGHINGS = 7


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


n, heavy = map(int, Path(sys.argv[1]).read_text().split())
suspects = {heavy} if heavy > 0 else set(range(1, n + 1))
favourite = {0: "equal", -1: "left", -2: "right"}.get(heavy)
say(n)
weighed = 0
while True:
    sign, numbers = hear_move()
    if sign == "!":
        break
    weighed += 1
    if weighed > WEIGHINGS:
        finish(43, f"There are more than {WEIGHINGS} weighings.")
    if not numbers or len(numbers) != 1 + 2 * numbers[0]:
        finish(43, f"Weighing {weighed} must give k, and then k coins for each of the two pans.")
    k, *coins = numbers
    if len(set(coins)) != len(coins):
        finish(43, f"Weighing {weighed} uses a coin twice.")
    groups = {
        "equal": suspects.difference(coins),
        "left": suspects.intersection(coins[:k]),
        "right": suspects.intersection(coins[k:]),
    }
    _, _, reply = max((len(group), word == favourite, word) for word, group in groups.items())
    suspects = groups[reply]
    say(reply)
if len(numbers) != 1:
    finish(43, f"! must be followed by one number, not by {len(numbers)}.")
if others := suspects - set(numbers):
    finish(43, f"The answer is coin {numbers[0]}, but the heavy coin is coin {min(others)}.")
if hear():
    finish(43, "There is more output after the answer.")
finish(42, f"The heavy coin was found. Weighings used: {weighed}.")
