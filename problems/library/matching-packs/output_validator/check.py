import sys
from pathlib import Path


def fault(weights, target, has_pair, words):
    """What is wrong with the output, or None."""
    if words == [b"none"]:
        return "The output is none, but there is a pair." if has_pair else None
    if len(words) != 2 or not all(word.isdigit() and len(word) < 20 for word in words):
        return "Expected the numbers of two packs, or the word none."
    first, second = map(int, words)
    for pack in (first, second):
        if not 1 <= pack <= len(weights):
            return f"There is no pack {pack}. Packs are numbered from 1 to {len(weights)}."
    if first == second:
        return f"Pack {first} is used twice."
    total = weights[first - 1] + weights[second - 1]
    if total != target:
        return f"Packs {first} and {second} weigh {total} together, not {target}."
    return None


_, target, *weights = map(int, Path(sys.argv[1]).read_text().split())
has_pair = Path(sys.argv[2]).read_text().split() != ["none"]
message = fault(weights, target, has_pair, sys.stdin.buffer.read().split())
if message:
    Path(sys.argv[3], "judgemessage.txt").write_text(message + "\n")
sys.exit(43 if message else 42)
