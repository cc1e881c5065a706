# Solves the same stretches again and again.
def lead(i, j):
    if i == j:
        return coins[i]
    return max(coins[i] - lead(i + 1, j), coins[j] - lead(i, j - 1))


n = int(input())
coins = list(map(int, input().split()))
print((sum(coins) + lead(0, n - 1)) // 2)
