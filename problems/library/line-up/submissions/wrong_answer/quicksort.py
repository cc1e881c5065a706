# Uses quicksort, which takes too many races when the judge makes every pivot a bad one.
import random


def in_order(ponies):
    if not ponies:
        return []
    pivot = ponies.pop(rng.randrange(len(ponies)))
    faster, slower = [], []
    for pony in ponies:
        print("?", pony, pivot, flush=True)
        (faster if int(input()) == pony else slower).append(pony)
    return [*in_order(faster), pivot, *in_order(slower)]


rng = random.Random(1)
print("!", *in_order(list(range(1, int(input()) + 1))), flush=True)
