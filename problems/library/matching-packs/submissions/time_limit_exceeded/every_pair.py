# Tries every pair of packs.
def find_pair(weights, target):
    for i in range(len(weights)):
        for j in range(i):
            if weights[i] + weights[j] == target:
                return f"{j + 1} {i + 1}"
    return "none"


n, target = map(int, input().split())
print(find_pair(list(map(int, input().split())), target))
