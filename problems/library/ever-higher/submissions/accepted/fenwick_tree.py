input()
heights = list(map(int, input().split()))
rank = {height: i for i, height in enumerate(sorted(set(heights)), start=1)}
tree = [0] * (len(rank) + 1)  # tree[i] is the best plan that ends at one of i & -i ranks, up to i.


def best_up_to(i):
    best = 0
    while i > 0:
        if tree[i] > best:
            best = tree[i]
        i -= i & -i
    return best


def record(i, nights):
    while i < len(tree) and tree[i] < nights:
        tree[i] = nights
        i += i & -i


for height in heights:
    record(rank[height], best_up_to(rank[height] - 1) + 1)
print(best_up_to(len(rank)))
