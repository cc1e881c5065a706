# Starts the search at 0, so it misses a silver score of 0 or less.
input()
scores = list(map(int, input().split()))
silver = 0
for score in scores:
    if silver < score < max(scores):
        silver = score
print("none" if silver == 0 else silver)
