"""Arguments: how many numbers, `mixed`, `deep` or `product`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, kind = int(sys.argv[1]), sys.argv[2]


def expression(count):
    if count == 1:
        return str(1000 if kind == "product" else rng.choice([-1, 1]) * rng.randint(1, 1000))
    on_the_left = 1 if kind == "deep" else rng.randint(1, count - 1)
    left, right = expression(on_the_left), expression(count - on_the_left)
    # It divides only by a typed number, which is never zero.
    signs = "+-*/" if count - on_the_left == 1 else "+-*"
    return f"{left} {right} {'*' if kind == 'product' else rng.choice(signs)}"


print(f'calculate("{expression(n)}")')
