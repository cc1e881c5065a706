input()
scores = list(map(int, input().split()))
scores.sort(reverse=True)
silver = "none"
for score in scores:
    if score != scores[0]:
        silver = score
        break
print(silver)
