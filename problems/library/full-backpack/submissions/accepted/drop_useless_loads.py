n, capacity = map(int, input().split())
loads = [(0, 0)]  # Pairs of weight and value. Each is worth more than those before it.
for _ in range(n):
    weight, value = map(int, input().split())
    with_item = [(w + weight, v + value) for w, v in loads if w + weight <= capacity]
    kept = []
    for w, v in sorted(loads + with_item):
        if kept and kept[-1][0] == w:
            kept.pop()  # It weighs the same as this load, and is worth no more.
        if not kept or v > kept[-1][1]:
            kept.append((w, v))
    loads = kept
print(loads[-1][1])
