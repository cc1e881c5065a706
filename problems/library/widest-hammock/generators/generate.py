"""Arguments: the number of posts, `random`, `hill` or `tallest`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, kind = int(sys.argv[1]), sys.argv[2]
posts = [100_000 if kind == "tallest" else rng.randint(1, 100_000) for _ in range(n)]
if kind == "hill":
    posts = sorted(posts[: n // 3]) + sorted(posts[n // 3 :], reverse=True)
print(f"best_hammock({posts})")
