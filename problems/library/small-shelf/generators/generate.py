"""Arguments: room, different books, rounds (a put and a look each), and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
room, books, n = map(int, sys.argv[1:4])
rounds = [(rng.randrange(books), rng.randint(0, 1000), rng.randrange(books)) for _ in range(n)]
print(f"shelf = Shelf({room})")
print(f"[(shelf.put(book, page), shelf.look(wanted)) for book, page, wanted in {rounds}]")
