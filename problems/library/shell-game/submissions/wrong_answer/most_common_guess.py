# Ignores the swaps and counts the place that is guessed most often.
n = int(input())
guesses = [int(input().split()[2]) for _ in range(n)]
print(max(guesses.count(place) for place in (1, 2, 3)))
