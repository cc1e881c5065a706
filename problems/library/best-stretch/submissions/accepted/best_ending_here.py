input()
scores = list(map(int, input().split()))
best = scores[0]
ending_here = 0  # The best sum of a stretch that ends at the current section.
for score in scores:
    ending_here = max(score, ending_here + score)
    best = max(best, ending_here)
print(best)
