"""Plays the ranger. The input holds n and the stone's marker, or 0 or -1 if the stone moves."""

import os
import re
import sys
from pathlib import Path

GUESSES = 20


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
    while line := sys.stdin.buffer.readline(1000):
        if line.strip():
            return line.strip().decode("ascii", "replace")
    return ""


n, stone = map(int, Path(sys.argv[1]).read_text().split())
low, high = (stone, stone) if stone > 0 else (1, n)
say(n)
for turn in range(1, GUESSES + 1):
    text = hear()
    if not text:
        finish(43, f"The output ended before guess {turn}, and the stone was not found.")
    if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= int(text) <= n:
        finish(43, f"Guess {turn} must be one integer from 1 to {n}, but it is {text[:40]!r}.")
    guess = int(text)
    if low == guess == high:
        say("found")
        if hear():
            finish(43, "There is more output after the stone was found.")
        finish(42, f"Guess {turn} found the stone.")
    below, above = guess - low, high - guess
    if above > below or (above == below and stone == 0):
        low, reply = max(low, guess + 1), "higher"
    else:
        high, reply = min(high, guess - 1), "lower"
    if turn < GUESSES:
        say(reply)
finish(43, f"{GUESSES} guesses did not find the stone. It is under marker {low}.")
