"""Plays the radio. The input holds n, the summit's post and height, and a seed for the slopes."""

import os
import random
import re
import sys
from pathlib import Path

QUESTIONS = 40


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


def height_of(post):
    """Makes an uneven slope by halving it again and again, but only the halves with this post."""
    side = "left" if seed and post < summit else "right"
    distance = abs(post - summit)
    near, far, upper, lower = 0, n, top, 0
    while near != distance:
        middle = (near + far) // 2
        rng = random.Random(f"{seed} {side} {middle}")
        height = rng.randint(lower + (far - middle), upper - (middle - near))
        if distance < middle:
            far, lower = middle, height
        else:
            near, upper = middle, height
    return upper


n, summit, top, seed = map(int, Path(sys.argv[1]).read_text().split())
say(n)
asked = 0
while True:
    sign, posts = hear_move()
    if len(posts) != 1:
        finish(43, f"{sign} must be followed by one number, not by {len(posts)}.")
    if sign == "!":
        break
    asked += 1
    if asked > QUESTIONS:
        finish(43, f"There are more than {QUESTIONS} questions.")
    say(height_of(posts[0]))
if posts[0] != summit:
    finish(43, f"The answer is post {posts[0]}, but the summit is at post {summit}.")
if hear():
    finish(43, "There is more output after the answer.")
finish(42, f"The summit was found. Questions asked: {asked}.")
