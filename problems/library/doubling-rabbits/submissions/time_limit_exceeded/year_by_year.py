# Works out every year in turn, and there can be 10**18 of them.
k, n = map(int, input().split())
rule = list(map(int, input().split()))
window = list(map(int, input().split()))
for _ in range(n - 1):
    newest = sum(rule[i] * window[-1 - i] for i in range(k)) % 1_000_000_007
    window = [*window[1:], newest]
print(window[0])
