# Works out the XOR of the other heaps anew for each heap.
n = int(input())
heaps = list(map(int, input().split()))
for i in range(n):
    others = 0
    for j in range(n):
        if j != i:
            others ^= heaps[j]
    if others < heaps[i]:
        print(i + 1, heaps[i] - others)
        break
else:
    print("none")
