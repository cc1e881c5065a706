input()  # The list knows its own length, so n is not needed.
heaps = list(map(int, input().split()))
total = 0
for size in heaps:
    total ^= size

for number, size in enumerate(heaps, start=1):
    left = size ^ total  # The size that would make the XOR of all heaps 0.
    if left < size:
        print(number, size - left)
        break
else:  # This runs only if the loop did not break.
    print("none")
