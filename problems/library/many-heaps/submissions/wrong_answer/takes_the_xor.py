# Takes as many stones as the XOR, from any heap that is large enough.
input()
heaps = list(map(int, input().split()))
total = 0
for size in heaps:
    total ^= size
for number, size in enumerate(heaps, start=1):
    if 0 < total <= size:
        print(number, total)
        break
else:
    print("none")
