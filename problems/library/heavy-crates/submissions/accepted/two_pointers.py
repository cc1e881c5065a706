n, limit = map(int, input().split())
# Each crate joins the half that has fewer subsets so far. Both lists of weights stay sorted.
smaller, larger = [0], [0]
for crate in map(int, input().split()):
    smaller += [total + crate for total in smaller if total + crate <= limit]
    smaller.sort()
    if len(smaller) > len(larger):
        smaller, larger = larger, smaller

safe = 0
for total in smaller:
    while total + larger[-1] > limit:
        larger.pop()  # It will not fit with any heavier total either.
    safe += len(larger)
print(safe)
