# Remembers nothing, so it solves the same small piles an exponential number of times.
def wins(n: int) -> bool:
    replies = [wins(n - take) for take in (2, 3, 5) if take <= n]
    return not all(replies)


for _ in range(int(input())):
    print("First" if wins(int(input())) else "Second")
