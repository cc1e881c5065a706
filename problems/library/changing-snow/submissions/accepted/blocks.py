BLOCK = 128

n, q = map(int, input().split())
snow = [0, *map(int, input().split())]
deepest = [max(snow[start : start + BLOCK]) for start in range(0, n + 1, BLOCK)]

for _ in range(q):
    pole, depth, first, last = map(int, input().split())
    snow[pole] = depth
    block = pole // BLOCK
    deepest[block] = max(snow[block * BLOCK : (block + 1) * BLOCK])

    left, right = first // BLOCK, last // BLOCK
    if left == right:
        print(max(snow[first : last + 1]))
    else:
        loose_ends = snow[first : (left + 1) * BLOCK] + snow[right * BLOCK : last + 1]
        print(max(loose_ends + deepest[left + 1 : right]))
