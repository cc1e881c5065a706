input()  # The list knows its own length, so n is not needed.
scores = list(map(int, input().split()))
gold = max(scores)
others = []
for score in scores:
    if score < gold:
        others.append(score)
if others:
    print(max(others))
else:
    print("none")
